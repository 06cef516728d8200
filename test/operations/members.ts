import { expect } from 'vitest'
import { anInstant, including, type Examples } from './example'
import { PASSWORD, type Fixture } from './fixture'

export function memberExamples({ desk, ids }: Fixture): Examples<'Members and accounts'> {
  const { userId: id, roleId, invitationId } = ids
  const linkTo = (page: string) => ({ url: expect.stringMatching(`/${page}\\?token=.{43}$`), expiresAt: anInstant })
  const proofreader = { name: 'Proofreader', abilities: ['collections.news.read'] }
  const deputy = { name: 'Deputy', isSiteAdmin: true }
  // A person may always change their own account. Their token needs workspace.manage for that.
  const ownAccount = { who: 'Admin', inSession: { who: 'Viewer' } } as const
  return {
    listMembers: {
      who: 'Admin',
      input: { q: 'writer' },
      answer: { ...including({ id, role: expect.objectContaining({ name: 'Writer' }) }), total: 2 },
    },
    assignRole: { who: 'Admin', input: { memberId: id, roleId }, answer: { id, role: { id: roleId } } },
    removeMember: { who: 'Admin', input: { memberId: id }, answer: { id, revoked: { tokens: 0, links: 0 } } },
    createMemberResetLink: { who: 'Admin', input: { memberId: id }, status: 201, answer: linkTo('reset-password') },
    listInvitations: { who: 'Admin', answer: { items: [{ id: invitationId, state: 'open' }], total: 1 } },
    invite: { who: 'Admin', input: { email: 'new@example.com', roleId }, status: 201, answer: linkTo('join') },
    revokeInvitation: {
      who: 'Admin',
      input: { invitationId },
      answer: { id: invitationId, email: 'guest@example.com' },
    },
    listRoles: { who: 'Admin', answer: including({ name: 'Admin', admin: true, members: 2 }) },
    createRole: { who: 'Admin', input: proofreader, status: 201, answer: proofreader },
    updateRole: { who: 'Admin', input: { roleId, ...proofreader }, answer: { id: roleId, ...proofreader } },
    deleteRole: { who: 'Admin', input: { roleId }, answer: { id: roleId, name: 'Auditor' } },
    renameOwnAccount: { ...ownAccount, input: { name: 'Chief' }, answer: { id: desk.admin.actor.id, name: 'Chief' } },
    changeOwnPassword: {
      ...ownAccount,
      input: { currentPassword: PASSWORD, password: 'the new password' },
      answer: { id: desk.admin.actor.id },
    },
    listUsers: { who: 'site administrator', input: { q: 'writer' }, answer: including({ id, isSiteAdmin: false }) },
    updateUser: { who: 'site administrator', input: { userId: id, ...deputy }, answer: deputy },
    deleteUser: { who: 'site administrator', input: { userId: id }, answer: { id, workspaces: [{ role: 'Writer' }] } },
    createUserResetLink: {
      who: 'site administrator',
      input: { userId: id },
      status: 201,
      answer: linkTo('reset-password'),
    },
  }
}
