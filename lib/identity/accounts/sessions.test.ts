import { beforeEach, expect, test } from 'vitest'
import { LIMITS } from '@/lib/platform/limits'
import type { Runtime } from '@/lib/platform/runtime'
import { useDatabase } from '@/test/database'
import { runtimeOn } from '@/test/desk'
import { cheapHash } from '@/test/passwords'
import { findKnownBrowser, rememberBrowser } from './known-browsers'
import { DECOY_HASH, hashPassword, verifyPassword } from './passwords'
import { authenticateSession, endSession, startSession } from './sessions'
import { clearThrottle, FAILURES_ALLOWED, throttled } from './throttle'

const database = useDatabase()
const editor = { email: 'editor@example.com', password: 'crème brûlée' }
const passwordHash = await hashPassword(editor.password)
const quickHash = cheapHash(editor.password)
let runtime: Runtime

beforeEach(async () => {
  await database.empty()
  runtime = runtimeOn(database.db)
  await database.db.client.user.create({ data: { name: 'Editor', email: editor.email, passwordHash: quickHash } })
})

/** For sign-ins that must overlap while their passwords are checked. */
const makeChecksSlow = () => database.db.client.user.updateMany({ data: { passwordHash } })

const refusalOf = (credentials: typeof editor, browser?: string) =>
  startSession(runtime, credentials, browser).catch((error) => error)

test('hashes are salted, and a password matches however its accents were typed', async () => {
  expect(await hashPassword(editor.password)).not.toBe(passwordHash)
  expect(await verifyPassword(editor.password.normalize('NFD'), passwordHash)).toBe(true)
  expect(await verifyPassword('creme brulee', passwordHash)).toBe(false)
})

test('an unknown email costs the same work as a wrong password, and gets the same answer', async () => {
  const cost = (hash: string) => hash.split('$').slice(0, 4)
  expect(cost(DECOY_HASH)).toEqual(cost(passwordHash))

  const wrong = await refusalOf({ ...editor, password: 'wrong' })
  expect(wrong.code).toBe('UNAUTHENTICATED')
  expect(await refusalOf({ ...editor, email: 'nobody@example.com' })).toEqual(wrong)
})

test('signing out ends that session and no other', async () => {
  const [laptop, phone] = [await startSession(runtime, editor), await startSession(runtime, editor)]
  await endSession(runtime, laptop.id)
  expect(await authenticateSession(runtime, laptop.id)).toBeNull()
  expect(await authenticateSession(runtime, phone.id)).toMatchObject({ actor: { type: 'user', name: 'Editor' } })
})

test('a session ends when it expires, and its row goes at the next sign-in', async () => {
  const { id } = await startSession(runtime, editor)
  await database.db.client.$executeRaw`UPDATE sessions SET expires_at = utc_now() - interval '1 second'`
  expect(await authenticateSession(runtime, id)).toBeNull()
  await startSession(runtime, editor)
  expect(await database.db.client.session.count()).toBe(1)
})

test('a removed user is out on their next request', async () => {
  const { id } = await startSession(runtime, editor)
  await database.db.client.user.deleteMany()
  expect(await authenticateSession(runtime, id)).toBeNull()
})

test.each([editor.email, 'nobody@example.com'])(
  'parallel guesses at %s get the allowed tries and no more',
  async (email) => {
    await makeChecksSlow()
    const guesses = Array.from({ length: FAILURES_ALLOWED * 3 }, (_, n) => refusalOf({ email, password: `guess ${n}` }))
    const codes = (await Promise.all(guesses)).map(({ code }) => code)
    expect(codes.filter((code) => code === 'UNAUTHENTICATED')).toHaveLength(FAILURES_ALLOWED)
    expect(codes.filter((code) => code === 'RATE_LIMITED')).toHaveLength(FAILURES_ALLOWED * 2)
  },
)

test('failures counted by another instance hold back even the right password, until their window ends', async () => {
  await refusalOf({ ...editor, password: 'wrong' })
  await database.db.client.rateLimit.updateMany({ data: { points: FAILURES_ALLOWED } })
  expect(await refusalOf(editor)).toMatchObject({
    code: 'RATE_LIMITED',
    message: expect.stringMatching(/in \d+ minutes/),
  })
  expect(await refusalOf({ ...editor, email: 'other@example.com' })).toMatchObject({ code: 'UNAUTHENTICATED' })

  await database.db.client.rateLimit.updateMany({ data: { expire: new Date(0) } })
  await startSession(runtime, editor)
  expect(await database.db.client.rateLimit.count()).toBe(0)
})

test('successful sign-ins are not throttled, even all at once', async () => {
  await makeChecksSlow()
  await Promise.all(Array.from({ length: FAILURES_ALLOWED + 2 }, () => startSession(runtime, editor)))
  expect(await database.db.client.session.count()).toBe(FAILURES_ALLOWED + 2)
})

/** Fails once, and has that count as all the failures allowed. */
async function useUpGuesses(browser?: string) {
  await refusalOf({ ...editor, password: 'wrong' }, browser)
  await database.db.client.rateLimit.updateMany({ data: { points: FAILURES_ALLOWED } })
}

test("others' guesses lock out only the browsers that have never signed in to that account", async () => {
  const other = { ...editor, email: 'other@example.com' }
  await database.db.client.user.create({ data: { name: 'Other', email: other.email, passwordHash: quickHash } })
  await startSession(runtime, other, "another's")
  await endSession(runtime, (await startSession(runtime, editor, 'laptop')).id)
  await useUpGuesses('guesser')

  expect(await startSession(runtime, editor, 'laptop')).toHaveProperty('id')
  for (const browser of [undefined, 'guesser', "another's"]) {
    expect(await refusalOf(editor, browser)).toMatchObject({ code: 'RATE_LIMITED' })
  }
})

test("a known browser's guesses are limited too, and lock out no other", async () => {
  for (const browser of ['laptop', 'stolen']) await startSession(runtime, editor, browser)
  await useUpGuesses('stolen')
  expect(await refusalOf(editor, 'stolen')).toMatchObject({ code: 'RATE_LIMITED' })
  for (const browser of ['laptop', 'new']) await startSession(runtime, editor, browser)
  await clearThrottle(database.db, editor.email)
  await startSession(runtime, editor, 'stolen')
})

test('an account remembers only its latest browsers, so knowing a password once buys few guesses later', async () => {
  const { client } = database.db
  await rememberBrowser(client, editor.email, 'oldest')
  await client.knownBrowser.updateMany({ data: { signedInAt: new Date(0) } })
  for (let n = 0; n < LIMITS.knownBrowsers; n++) await rememberBrowser(client, editor.email, `browser ${n}`)
  expect(await client.knownBrowser.count()).toBe(LIMITS.knownBrowsers)
  expect(await findKnownBrowser(client, editor.email, 'oldest')).toBeNull()
})

test('a full queue of strangers refuses more at once, and a known browser passes it', async () => {
  await startSession(runtime, editor, 'laptop')
  let release = () => {}
  const held = new Promise<void>((resolve) => (release = resolve))
  const waiting = Array.from({ length: LIMITS.waitingSignIns }, (_, n) =>
    throttled(database.db, { email: `${n}@example.com` }, () => held),
  )
  try {
    expect(await refusalOf(editor)).toMatchObject({ code: 'RATE_LIMITED', message: expect.stringContaining('waiting') })
    expect(await startSession(runtime, editor, 'laptop')).toHaveProperty('id')
  } finally {
    release()
    await Promise.all(waiting)
  }
  expect(await startSession(runtime, editor)).toHaveProperty('id')
})

test('the counts of made-up addresses go when their window ends, though nobody signs in', async () => {
  await refusalOf({ ...editor, email: 'first@example.com' })
  await database.db.client.rateLimit.updateMany({ data: { expire: new Date(0) } })
  await refusalOf({ ...editor, email: 'second@example.com' })
  expect(await database.db.client.rateLimit.count()).toBe(1)
})
