'use server'

import { currentSessionId } from '@/app/auth'
import { assignRole, assignRoleSchema, memberIdSchema, removeMember } from '@/lib/identity/team/change-members'
import {
  createRole,
  createRoleSchema,
  deleteRole,
  roleIdSchema,
  updateRole,
  updateRoleSchema,
} from '@/lib/identity/team/change-roles'
import { invitationIdSchema, invite, inviteSchema, revokeInvitation } from '@/lib/identity/team/invitations'
import { renameSelf, renameSelfSchema } from '@/lib/identity/team/own-account'
import { userIdSchema } from '@/lib/identity/team/people'
import { createMemberResetLink, createUserResetLink } from '@/lib/identity/team/reset-links'
import { changePassword, changePasswordSchema } from '@/lib/identity/team/set-password'
import { deleteUser, updateUser, updateUserSchema } from '@/lib/identity/team/users'
import { action } from './action'

export const assignRoleAction = action(assignRoleSchema, assignRole)
export const removeMemberAction = action(memberIdSchema, removeMember)
export const memberResetLinkAction = action(memberIdSchema, createMemberResetLink)
export const inviteAction = action(inviteSchema, invite)
export const revokeInvitationAction = action(invitationIdSchema, revokeInvitation)

export const createRoleAction = action(createRoleSchema, createRole)
export const updateRoleAction = action(updateRoleSchema, updateRole)
export const deleteRoleAction = action(roleIdSchema, deleteRole)

export const updateUserAction = action(updateUserSchema, (ctx, input) => updateUser(ctx, ctx, input))
export const deleteUserAction = action(userIdSchema, (ctx, input) => deleteUser(ctx, ctx, input))
export const userResetLinkAction = action(userIdSchema, (ctx, input) => createUserResetLink(ctx, ctx, input))

export const renameSelfAction = action(renameSelfSchema, renameSelf)
export const changePasswordAction = action(changePasswordSchema, async (ctx, input) =>
  changePassword(ctx, { ...input, sessionId: await currentSessionId() }),
)
