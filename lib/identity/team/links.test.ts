import { beforeEach, describe, expect, test } from 'vitest'
import { principalOf } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { revokeToken } from '@/lib/identity/accounts/revoke-token'
import { authenticateSession, startSession } from '@/lib/identity/accounts/sessions'
import { FAILURES_ALLOWED, throttled } from '@/lib/identity/accounts/throttle'
import { addMember } from '@/test/add-member'
import { useDatabase } from '@/test/database'
import { newEmail, openTeam, refused, secretOf, type Team } from '@/test/team'
import { acceptInvitation, signUp } from './accept-invitation'
import { assignRole, removeMember } from './change-members'
import { updateRole } from './change-roles'
import { invite, listInvitations, revokeInvitation } from './invitations'
import { listMembers } from './members'
import type { IssuedLink } from './one-time-links'
import { renameOwnAccount } from './own-account'
import { createMemberResetLink, createOperatorResetLink, createUserResetLink } from './reset-links'
import { changeOwnPassword, resetPassword } from './set-password'
import { deleteUser, updateUser } from './users'

const database = useDatabase()
let team: Team
beforeEach(async () => void (team = await openTeam(database.db)))

const password = 'a new password'
const inviteViewer = (by: Context, email = newEmail()) => invite(by, { email, roleId: team.roles.Viewer })
const join = (link: IssuedLink) => signUp(team.runtime, { token: secretOf(link), name: 'Newcomer', password })
const linkFor = (by: Context, { actor }: Context) => createMemberResetLink(by, { memberId: actor.id })
const reset = (link: IssuedLink) => resetPassword(team.runtime, { token: secretOf(link), password })
const give = ({ actor }: Context, role: keyof Team['roles']) =>
  assignRole(team.admin, { memberId: actor.id, roleId: team.roles[role] })
const isOpen = async ({ id }: { id: string }) => (await authenticateSession(team.runtime, id)) !== null

async function failSignIns(email: string, times: number, knownAs?: string) {
  for (let n = 0; n < times; n++)
    await Promise.allSettled([throttled(database.db, { email, knownAs }, () => Promise.reject(new Error('wrong')))])
}

describe('an invitation', () => {
  test('makes one account in its role, even if used twice at once, and its secret is kept nowhere', async () => {
    const link = await inviteViewer(team.admin)
    const stored = [await database.db.client.oneTimeLink.findMany(), await listInvitations(team.admin)]
    const [created] = await team.recorded('invitation.created')
    expect(JSON.stringify([stored, created!.details])).not.toContain(secretOf(link))

    const outcomes = await Promise.allSettled([join(link), join(link)])
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
    expect((await listMembers(team.admin, { q: link.email })).items).toMatchObject([{ role: { name: 'Viewer' } }])
    expect(await isOpen(await startSession(team.runtime, { email: link.email, password }))).toBe(true)
    expect(await team.recorded('invitation.accepted')).toMatchObject([{ actorName: 'Newcomer' }])
    expect(await team.recorded('member.added')).toMatchObject([{ details: { name: 'Newcomer' } }])
  })

  test('for an email with an account admits that account alone, and never sets its password', async () => {
    const other = await openTeam(database.db)
    const [guest, stranger] = [await other.userOf(other.writer), await other.userOf(other.editor)]
    const link = await inviteViewer(team.admin, guest.email)
    const accept = (user: typeof guest) => acceptInvitation(team.runtime, principalOf(user), { token: secretOf(link) })
    await expect(join(link)).rejects.toMatchObject(refused('CONFLICT', 'has an account'))
    await expect(accept(stranger)).rejects.toMatchObject(refused('FORBIDDEN', guest.email))
    await accept(guest)
    expect((await team.again(other.writer)).abilities).toEqual(['collections.*.read'])
    expect(await other.userOf(other.writer)).toEqual(guest)
  })

  test('gives nothing to whoever claimed its email elsewhere, and works once their account is deleted', async () => {
    const other = await openTeam(database.db)
    const real = await inviteViewer(team.admin)
    await join(await invite(other.admin, { email: real.email, roleId: other.roles.Viewer }))
    expect((await listMembers(team.admin, { q: real.email })).items).toEqual([])

    const [claimed] = (await listMembers(other.admin, { q: real.email })).items
    await deleteUser(team.runtime, team.siteAdmin, { userId: claimed!.id })
    expect(await join(real)).toMatchObject({ workspace: { slug: team.slug } })
  })

  test.each<[string, (link: IssuedLink & { email: string }) => Promise<unknown>, string[]]>([
    ['it expires', (link) => team.expire(link), ['expired']],
    ['it is revoked', ({ id }) => revokeInvitation(team.admin, { invitationId: id }), []],
    ['it is replaced', ({ email }) => inviteViewer(team.admin, email), ['open']],
    ['its maker is demoted', () => give(team.manager, 'Editor'), ['lapsed']],
    ['its maker is removed', () => removeMember(team.admin, { memberId: team.manager.actor.id }), []],
    [
      'its role outgrows its maker',
      () => updateRole(team.admin, { roleId: team.roles.Viewer, abilities: ['audit.read'] }),
      ['lapsed'],
    ],
  ])('stops working when %s', async (_, change, states) => {
    const link = await inviteViewer(team.manager)
    await change(link)
    await expect(join(link)).rejects.toMatchObject(refused('FORBIDDEN'))
    expect((await listInvitations(team.admin)).map(({ state }) => state)).toEqual(states)
  })

  test('is not made for a member, nor revoked or replaced by someone who could not have made it', async () => {
    const { email } = await team.userOf(team.editor)
    await expect(inviteViewer(team.admin, email)).rejects.toMatchObject(refused('CONFLICT', 'member already'))
    const link = await invite(team.admin, { email: newEmail(), roleId: team.roles.Admin })
    await expect(revokeInvitation(team.manager, { invitationId: link.id })).rejects.toMatchObject(refused('FORBIDDEN'))
    await expect(inviteViewer(team.manager, link.email)).rejects.toMatchObject(refused('FORBIDDEN'))
  })
})

describe('a reset link', () => {
  test('sets the password once, ends every session and lifts the throttle', async () => {
    const old = await team.withPassword(team.viewer, 'the old password')
    const session = await startSession(team.runtime, old)
    await failSignIns(old.email, FAILURES_ALLOWED)
    const link = await linkFor(team.manager, team.viewer)
    expect(await isOpen(session)).toBe(true)

    await reset(link)
    expect(await isOpen(session)).toBe(false)
    await expect(startSession(team.runtime, old)).rejects.toMatchObject(refused('UNAUTHENTICATED'))
    expect(await isOpen(await startSession(team.runtime, { ...old, password }))).toBe(true)
    await expect(reset(link)).rejects.toMatchObject(refused('FORBIDDEN'))
    expect(await team.recorded('user.reset_link_created')).toMatchObject([{ actorName: 'Manager' }])
    expect(await team.recorded('user.password_reset')).toMatchObject([{ actorName: 'Viewer' }])
  })

  test.each<[string, () => Promise<unknown>]>([
    ['its subject is promoted', () => give(team.viewer, 'Writer')],
    [
      "its subject's role widens",
      () => updateRole(team.admin, { roleId: team.roles.Viewer, abilities: ['audit.read'] }),
    ],
    [
      'its subject joins another workspace',
      async () => addMember((await openTeam(database.db)).admin, { userId: team.viewer.actor.id, role: 'Viewer' }),
    ],
    [
      'its subject becomes a site administrator',
      () => updateUser(team.runtime, team.siteAdmin, { userId: team.viewer.actor.id, isSiteAdmin: true }),
    ],
    ['its subject is removed', () => removeMember(team.admin, { memberId: team.viewer.actor.id })],
    ['its maker is demoted', () => give(team.manager, 'Editor')],
    ['its maker is deleted', () => deleteUser(team.runtime, team.siteAdmin, { userId: team.manager.actor.id })],
  ])('can be neither used nor made once %s', async (_, change) => {
    const link = await linkFor(team.manager, team.viewer)
    await change()
    await expect(reset(link)).rejects.toMatchObject(refused('FORBIDDEN'))
    await expect(linkFor(team.manager, team.viewer)).rejects.toMatchObject({ name: 'Refusal' })
    expect((await team.userOf(team.viewer)).passwordHash).toBe('')
  })

  test('stops working when it expires or is replaced, and is no invitation', async () => {
    const [first, second] = [await linkFor(team.admin, team.viewer), await linkFor(team.admin, team.viewer)]
    await expect(join(second)).rejects.toMatchObject(refused('FORBIDDEN'))
    await team.expire(second)
    for (const link of [first, second, await inviteViewer(team.admin)]) {
      await expect(reset(link)).rejects.toMatchObject(refused('FORBIDDEN'))
    }
  })

  test("made by a token rests on the token's abilities, and ends with it", async () => {
    const token = await team.byToken(team.siteAdmin, ['workspace.manage', 'collections.*.read'])
    const [outgrown, revoked] = [await linkFor(token, team.viewer), await linkFor(token, team.manager)]
    await give(team.viewer, 'Writer')
    await expect(reset(outgrown)).rejects.toMatchObject(refused('FORBIDDEN'))
    await revokeToken(team.admin, { tokenId: token.actor.id })
    await expect(reset(revoked)).rejects.toMatchObject(refused('FORBIDDEN'))
  })

  test("is never for one's own account, or for a token's owner", async () => {
    const { admin, siteAdmin } = team
    for (const attempt of [
      () => linkFor(admin, admin),
      async () => linkFor(await team.byToken(admin), admin),
      () => createUserResetLink(siteAdmin, siteAdmin, { userId: siteAdmin.actor.id }),
    ]) {
      await expect(attempt()).rejects.toMatchObject(refused('FORBIDDEN', 'your own password'))
    }
  })

  test('from a site administrator reaches anyone, for as long as they are one', async () => {
    const other = await openTeam(database.db)
    const make = () => createUserResetLink(team.runtime, team.siteAdmin, { userId: other.siteAdmin.actor.id })
    await reset(await make())
    const link = await make()
    await updateUser(team.runtime, other.siteAdmin, { userId: team.siteAdmin.actor.id, isSiteAdmin: false })
    await expect(reset(link)).rejects.toMatchObject(refused('FORBIDDEN'))
  })

  test('from the operator reaches a site administrator, and lifts the throttle at once', async () => {
    const old = await team.withPassword(team.siteAdmin, 'the old password')
    await failSignIns(old.email, FAILURES_ALLOWED)
    const link = await createOperatorResetLink(team.runtime, old.email)
    expect(await isOpen(await startSession(team.runtime, old))).toBe(true)
    expect(await reset(link)).toEqual({ email: old.email })
  })
})

describe("one's own account", () => {
  const change = (by: Context, currentPassword: string, sessionId?: string) =>
    changeOwnPassword({ ...by, principal: { ...by.principal!, sessionId } }, { currentPassword, password })

  test('a new password ends the other sessions and any reset link', async () => {
    const old = await team.withPassword(team.viewer, 'the old password')
    const [here, there] = [await startSession(team.runtime, old), await startSession(team.runtime, old)]
    const link = await linkFor(team.admin, team.viewer)
    await change(team.viewer, old.password, here.id)
    expect([await isOpen(here), await isOpen(there)]).toEqual([true, false])
    await expect(reset(link)).rejects.toMatchObject(refused('FORBIDDEN'))
    expect(await team.recorded('user.password_changed')).toHaveLength(1)
  })

  test('a wrong current password is refused, and only such guesses count towards its throttle', async () => {
    const old = await team.withPassword(team.viewer, 'the old password')
    await failSignIns(old.email, FAILURES_ALLOWED)
    await failSignIns(old.email, FAILURES_ALLOWED - 1, 'signed-in')
    await expect(change(team.viewer, 'a guess')).rejects.toMatchObject(refused('VALIDATION', 'current password'))
    await expect(change(team.viewer, old.password)).rejects.toMatchObject(refused('RATE_LIMITED'))
  })

  test('is renamed by its owner, and closed to their token', async () => {
    const token = await team.byToken(team.viewer)
    await expect(renameOwnAccount(token, { name: 'Token' })).rejects.toMatchObject(refused('FORBIDDEN'))
    await expect(change(token, 'a guess')).rejects.toMatchObject(refused('FORBIDDEN'))
    await renameOwnAccount(team.viewer, { name: 'Reader' })
    expect(await team.recorded('user.renamed')).toMatchObject([{ details: { name: 'Reader', formerName: 'Viewer' } }])
  })
})
