'use server'

import { action } from './action'

export const assignRoleAction = action('assignRole')
export const removeMemberAction = action('removeMember')
export const memberResetLinkAction = action('createMemberResetLink')
export const inviteAction = action('invite')
export const revokeInvitationAction = action('revokeInvitation')
export const createRoleAction = action('createRole')
export const updateRoleAction = action('updateRole')
export const deleteRoleAction = action('deleteRole')
export const updateUserAction = action('updateUser')
export const deleteUserAction = action('deleteUser')
export const userResetLinkAction = action('createUserResetLink')
export const renameSelfAction = action('renameOwnAccount')
export const changePasswordAction = action('changeOwnPassword')
