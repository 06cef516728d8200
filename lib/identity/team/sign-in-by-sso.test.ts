import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { createToken } from '@/lib/identity/accounts/create-token'
import { authenticateSession, startSession } from '@/lib/identity/accounts/sessions'
import { readIdentity, type SsoIdentity } from '@/lib/identity/accounts/sso-identity'
import { createFeed } from '@/lib/planning/feed-address'
import { cheapHash } from '@/test/passwords'
import { useDesk } from '@/test/rules'
import { removeMember } from './change-members'
import { invite } from './invitations'
import { createUserResetLink } from './reset-links'
import { resetPassword } from './set-password'
import { signInBySso } from './sign-in-by-sso'

const desk = useDesk()
const issuer = 'https://id.example.com'
const google = { iss: 'https://accounts.google.com', email_verified: true }
const password = 'a password for tests'

const visitor = (email: string | null, subject: string = randomUUID()) => ({ issuer, subject, email, name: 'Newcomer' })
const newEmail = () => `${randomUUID()}@example.com`
const whoIs = async ({ id }: { id: string }) => (await authenticateSession(desk.runtime, id))?.actor.id
const enter = async (identity: SsoIdentity) => whoIs(await signInBySso(desk.runtime, identity))
const tryPassword = (email: string) => startSession(desk.runtime, { email, password })

async function withPassword({ actor }: typeof desk.editor) {
  return desk.db.client.user.update({ where: { id: actor.id }, data: { passwordHash: cheapHash(password) } })
}

async function inviteWriter(email: string) {
  const role = await desk.db.client.role.findFirstOrThrow({
    where: { workspaceId: desk.admin.workspace.id, name: 'Writer' },
  })
  await invite(desk.admin, { email, roleId: role.id })
  return role
}

test('an invited address gets an account with its role, and no password', async () => {
  const email = newEmail()
  const role = await inviteWriter(email)
  const userId = await enter(visitor(email))
  expect(await desk.db.client.membership.findMany({ where: { userId } })).toMatchObject([{ roleId: role.id }])
  await expect(startSession(desk.runtime, { email, password: '' })).rejects.toThrow('do not match')
})

test('a stranger, an expired invitation and an unverified address leave no account', async () => {
  const [expired, invited] = [newEmail(), newEmail()]
  for (const email of [expired, invited]) await inviteWriter(email)
  await desk.db.client.oneTimeLink.updateMany({ where: { email: expired }, data: { expiresAt: new Date(0) } })
  const accounts = await desk.db.client.user.count()

  await expect(enter(visitor(newEmail()))).rejects.toThrow('no open invitation')
  await expect(enter(visitor(expired))).rejects.toThrow('no open invitation')
  await expect(enter(visitor(null))).rejects.toThrow('did not confirm')
  expect(await desk.db.client.user.count()).toBe(accounts)
})

test("a member's first sign-on ends their password and sessions, and a site administrator keeps both", async () => {
  const [editor, admin] = [await withPassword(desk.editor), await withPassword(desk.admin)]
  const sessions = [await tryPassword(editor.email), await tryPassword(admin.email)]
  for (const { id, email } of [editor, admin]) expect(await enter(visitor(email))).toBe(id)

  expect(await Promise.all(sessions.map(whoIs))).toEqual([undefined, admin.id])
  await expect(tryPassword(editor.email)).rejects.toThrow('do not match')
  expect(await whoIs(await tryPassword(admin.email))).toBe(admin.id)
})

test.each([
  ['stay if it comes from the browser that held the password', 'laptop', false, 1],
  ['end if it comes from another browser', 'phone', false, 0],
  ['end if a reset link has handed the account over since', 'laptop', true, 0],
])('at a first sign-on, tokens and feeds %s', async (_, browser, isReset, left) => {
  const { id, email } = await withPassword(desk.editor)
  await startSession(desk.runtime, { email, password }, 'laptop')
  if (isReset) {
    const { url } = await createUserResetLink(desk.admin, desk.admin, { userId: id })
    await resetPassword(desk.runtime, { token: new URL(url).searchParams.get('token')!, password })
  }
  await createToken(desk.editor, { name: 'Pipeline', abilities: ['audit.read'] })
  await createFeed(desk.editor)

  await signInBySso(desk.runtime, visitor(email), browser)
  const select = { _count: { select: { tokens: true, feeds: true } } }
  expect(await desk.db.client.user.findUnique({ where: { id }, select })).toEqual({
    _count: { tokens: left, feeds: left },
  })
})

test('an account follows its subject, and another subject with its address needs a reset first', async () => {
  const { id, email } = await withPassword(desk.editor)
  const first = visitor(email)
  await enter(first)
  expect(await enter({ ...first, email: newEmail() })).toBe(id)
  await expect(enter(visitor(email))).rejects.toThrow('linked to another account')

  const { url } = await createUserResetLink(desk.admin, desk.admin, { userId: id })
  await resetPassword(desk.runtime, { token: new URL(url).searchParams.get('token')!, password })
  expect(await enter(visitor(email))).toBe(id)
})

test('a member who was removed is refused until they are invited again, by the address that they have now', async () => {
  const { id, email } = await withPassword(desk.writer)
  const identity = visitor(email)
  await enter(identity)
  await removeMember(desk.admin, { memberId: id })
  await expect(enter(identity)).rejects.toThrow('no open invitation')

  const [renamed, anothers] = [newEmail(), newEmail()]
  await desk.db.client.user.create({ data: { name: 'Another', email: anothers, passwordHash: '' } })
  for (const address of [renamed, anothers]) await inviteWriter(address)
  await expect(enter({ ...identity, email: anothers })).rejects.toThrow('no open invitation')
  expect(await enter({ ...identity, email: renamed })).toBe(id)
})

test.each([
  [{ email: 'A@example.com', email_verified: true }, {}, 'a@example.com'],
  [{}, { email: 'a@example.com', email_verified: 'true' }, 'a@example.com'],
  [{ email: 'a@example.com', xms_edov: '1' }, {}, 'a@example.com'],
  [{ email: 'a@example.com' }, {}, null],
  [{ email: 'a@example.com', email_verified: true, xms_edov: false }, {}, null],
  [{ ...google, email: 'a@example.com' }, {}, null],
  [{ ...google, iss: 'accounts.google.com', email: 'a@notgmail.com' }, {}, null],
  [{ iss: google.iss }, { email: 'a@example.com', email_verified: true }, null],
  [{ ...google, email: 'a@example.com', hd: 'example.com' }, {}, 'a@example.com'],
  [{ ...google, email: 'a@example.com', hd: 'example.com', email_verified: false }, {}, null],
  [{ ...google, email: 'A@Gmail.com' }, {}, 'a@gmail.com'],
  [{ email: 'a@example.com', email_verified: false }, { email: 'a@example.com', email_verified: true }, null],
  [{ email: 'a@example.com' }, { email_verified: true }, null],
  [{ email: '\u212A@example.com', email_verified: true }, {}, null],
])('the claims %j with the user info %j vouch for %s', (claims, userInfo, email) => {
  expect(readIdentity({ iss: issuer, sub: '1', ...claims }, userInfo).email).toBe(email)
})
