import { z } from 'zod'
import { assignRole, assignRoleSchema, memberIdSchema, removeMember } from '@/lib/identity/team/change-members'
import {
  createRole,
  createRoleSchema,
  deleteRole,
  roleIdSchema,
  updateRole,
  updateRoleSchema,
} from '@/lib/identity/team/change-roles'
import {
  invitationIdSchema,
  invitationViewSchema,
  invite,
  inviteSchema,
  listInvitations,
  revokeInvitation,
} from '@/lib/identity/team/invitations'
import { issuedLinkSchema } from '@/lib/identity/team/links'
import { listedMemberSchema, listMembers, memberViewSchema } from '@/lib/identity/team/members'
import { renameSelf, renameSelfSchema } from '@/lib/identity/team/own-account'
import { listPeopleSchema, userIdSchema } from '@/lib/identity/team/people'
import { createMemberResetLink, createUserResetLink } from '@/lib/identity/team/reset-links'
import { listRoles, roleViewSchema } from '@/lib/identity/team/roles'
import { changePassword, changePasswordSchema } from '@/lib/identity/team/set-password'
import { deleteUser, listUsers, updateUser, updateUserSchema, userViewSchema } from '@/lib/identity/team/users'
import { pageSchema, pagingSchema } from '@/lib/platform/paging'
import { namedSchema } from '@/lib/platform/schemas'
import { siteEndpoint, workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const TEAM_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'listMembers',
    method: 'GET',
    path: '/members',
    summary: 'List members',
    schema: listPeopleSchema,
    answer: pageSchema(listedMemberSchema),
    operation: async (ctx, input) => pageOf(await listMembers(ctx, input), input),
  }),
  workspaceEndpoint({
    name: 'assignRole',
    method: 'PATCH',
    path: '/members/{memberId}',
    summary: "Change a member's role",
    schema: assignRoleSchema,
    answer: memberViewSchema,
    operation: assignRole,
  }),
  workspaceEndpoint({
    name: 'removeMember',
    method: 'DELETE',
    path: '/members/{memberId}',
    summary: 'Remove a member, and revoke their tokens, feeds and links',
    schema: memberIdSchema,
    answer: memberViewSchema.extend({ revoked: z.object({ tokens: z.int(), links: z.int(), ciTrusts: z.int() }) }),
    operation: removeMember,
  }),
  workspaceEndpoint({
    name: 'createMemberResetLink',
    method: 'POST',
    path: '/members/{memberId}/reset-link',
    summary: "Make a one-time link that sets a member's password",
    status: 201,
    schema: memberIdSchema,
    answer: issuedLinkSchema,
    operation: createMemberResetLink,
  }),
  workspaceEndpoint({
    name: 'listInvitations',
    method: 'GET',
    path: '/invitations',
    summary: 'List invitations that have not been accepted',
    schema: pagingSchema,
    answer: pageSchema(invitationViewSchema),
    operation: async (ctx, paging) => pageOf(await listInvitations(ctx), paging),
  }),
  workspaceEndpoint({
    name: 'invite',
    method: 'POST',
    path: '/invitations',
    summary: 'Make a one-time invitation link',
    status: 201,
    schema: inviteSchema,
    answer: issuedLinkSchema.extend({ email: z.string(), role: namedSchema }),
    operation: invite,
  }),
  workspaceEndpoint({
    name: 'revokeInvitation',
    method: 'DELETE',
    path: '/invitations/{invitationId}',
    summary: 'Revoke an invitation',
    schema: invitationIdSchema,
    answer: invitationViewSchema,
    operation: revokeInvitation,
  }),
  workspaceEndpoint({
    name: 'listRoles',
    method: 'GET',
    path: '/roles',
    summary: 'List roles',
    schema: pagingSchema,
    answer: pageSchema(roleViewSchema),
    operation: async (ctx, paging) => pageOf(await listRoles(ctx), paging),
  }),
  workspaceEndpoint({
    name: 'createRole',
    method: 'POST',
    path: '/roles',
    summary: 'Create a role',
    status: 201,
    schema: createRoleSchema,
    answer: roleViewSchema,
    operation: createRole,
  }),
  workspaceEndpoint({
    name: 'updateRole',
    method: 'PATCH',
    path: '/roles/{roleId}',
    summary: 'Rename a role or change its abilities',
    schema: updateRoleSchema,
    answer: roleViewSchema,
    operation: updateRole,
  }),
  workspaceEndpoint({
    name: 'deleteRole',
    method: 'DELETE',
    path: '/roles/{roleId}',
    summary: 'Delete a role that is not in use',
    schema: roleIdSchema,
    answer: roleViewSchema,
    operation: deleteRole,
  }),
  workspaceEndpoint({
    name: 'renameOwnAccount',
    method: 'PATCH',
    path: '/account',
    summary: "Rename the account of the token's owner",
    schema: renameSelfSchema,
    answer: namedSchema,
    operation: renameSelf,
  }),
  workspaceEndpoint({
    name: 'changeOwnPassword',
    method: 'POST',
    path: '/account/password',
    summary: "Change the password of the token's owner, and end their sessions",
    schema: changePasswordSchema,
    answer: namedSchema,
    operation: changePassword,
  }),
  siteEndpoint({
    name: 'listUsers',
    method: 'GET',
    path: '/users',
    summary: 'List every account on the site',
    schema: listPeopleSchema,
    answer: pageSchema(userViewSchema),
    operation: async (runtime, principal, input) => pageOf(await listUsers(runtime, principal, input), input),
  }),
  siteEndpoint({
    name: 'updateUser',
    method: 'PATCH',
    path: '/users/{userId}',
    summary: 'Rename an account, or make or unmake a site administrator',
    schema: updateUserSchema,
    answer: userViewSchema,
    operation: updateUser,
  }),
  siteEndpoint({
    name: 'deleteUser',
    method: 'DELETE',
    path: '/users/{userId}',
    summary: 'Delete an account',
    schema: userIdSchema,
    answer: userViewSchema,
    operation: deleteUser,
  }),
  siteEndpoint({
    name: 'createUserResetLink',
    method: 'POST',
    path: '/users/{userId}/reset-link',
    summary: "Make a one-time link that sets an account's password",
    status: 201,
    schema: userIdSchema,
    answer: issuedLinkSchema,
    operation: createUserResetLink,
  }),
]
