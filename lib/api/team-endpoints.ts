import { pagingSchema } from '@/lib/core/paging'
import { assignRole, assignRoleSchema, memberIdSchema, removeMember } from '@/lib/team/change-members'
import {
  createRole,
  createRoleSchema,
  deleteRole,
  roleIdSchema,
  updateRole,
  updateRoleSchema,
} from '@/lib/team/change-roles'
import { invitationIdSchema, invite, inviteSchema, listInvitations, revokeInvitation } from '@/lib/team/invitations'
import { listMembers } from '@/lib/team/members'
import { listPeopleSchema, userIdSchema } from '@/lib/team/people'
import { createMemberResetLink, createUserResetLink } from '@/lib/team/reset-links'
import { listRoles } from '@/lib/team/roles'
import { deleteUser, listUsers, updateUser, updateUserSchema } from '@/lib/team/users'
import { siteEndpoint, workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const TEAM_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    method: 'GET',
    path: '/members',
    summary: 'List members',
    schema: listPeopleSchema,
    operation: async (ctx, input) => pageOf(await listMembers(ctx, input), input),
  }),
  workspaceEndpoint({
    method: 'PATCH',
    path: '/members/{memberId}',
    summary: "Change a member's role",
    schema: assignRoleSchema,
    operation: assignRole,
  }),
  workspaceEndpoint({
    method: 'DELETE',
    path: '/members/{memberId}',
    summary: 'Remove a member, and revoke their tokens, feeds and links',
    schema: memberIdSchema,
    operation: removeMember,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/members/{memberId}/reset-link',
    summary: "Make a one-time link that sets a member's password",
    status: 201,
    schema: memberIdSchema,
    operation: createMemberResetLink,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/invitations',
    summary: 'List invitations that have not been accepted',
    schema: pagingSchema,
    operation: async (ctx, paging) => pageOf(await listInvitations(ctx), paging),
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/invitations',
    summary: 'Make a one-time invitation link',
    status: 201,
    schema: inviteSchema,
    operation: invite,
  }),
  workspaceEndpoint({
    method: 'DELETE',
    path: '/invitations/{invitationId}',
    summary: 'Revoke an invitation',
    schema: invitationIdSchema,
    operation: revokeInvitation,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/roles',
    summary: 'List roles',
    schema: pagingSchema,
    operation: async (ctx, paging) => pageOf(await listRoles(ctx), paging),
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/roles',
    summary: 'Create a role',
    status: 201,
    schema: createRoleSchema,
    operation: createRole,
  }),
  workspaceEndpoint({
    method: 'PATCH',
    path: '/roles/{roleId}',
    summary: 'Rename a role or change its abilities',
    schema: updateRoleSchema,
    operation: updateRole,
  }),
  workspaceEndpoint({
    method: 'DELETE',
    path: '/roles/{roleId}',
    summary: 'Delete a role that is not in use',
    schema: roleIdSchema,
    operation: deleteRole,
  }),
  siteEndpoint({
    method: 'GET',
    path: '/users',
    summary: 'List every account on the site',
    schema: listPeopleSchema,
    operation: async (runtime, principal, input) => pageOf(await listUsers(runtime, principal, input), input),
  }),
  siteEndpoint({
    method: 'PATCH',
    path: '/users/{userId}',
    summary: 'Rename an account, or make or unmake a site administrator',
    schema: updateUserSchema,
    operation: updateUser,
  }),
  siteEndpoint({
    method: 'DELETE',
    path: '/users/{userId}',
    summary: 'Delete an account',
    schema: userIdSchema,
    operation: deleteUser,
  }),
  siteEndpoint({
    method: 'POST',
    path: '/users/{userId}/reset-link',
    summary: "Make a one-time link that sets an account's password",
    status: 201,
    schema: userIdSchema,
    operation: createUserResetLink,
  }),
]
