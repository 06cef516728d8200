import { beforeEach, expect, test } from 'vitest'
import type { Runtime } from '@/lib/runtime/runtime'
import { useDatabase } from '@/test/database'
import { runtimeOn } from '@/test/desk'
import { authenticateSession } from './authenticate-session'
import { endSession } from './end-session'
import { DECOY_HASH, hashPassword, verifyPassword } from './passwords'
import { startSession } from './start-session'
import { FAILURES_ALLOWED } from './throttle'

const database = useDatabase()
const editor = { email: 'editor@example.com', password: 'crème brûlée' }
const passwordHash = await hashPassword(editor.password)
let runtime: Runtime

beforeEach(async () => {
  await database.empty()
  runtime = runtimeOn(database.db)
  await database.db.client.user.create({ data: { name: 'Editor', email: editor.email, passwordHash } })
})

const refusalOf = (credentials: typeof editor) => startSession(runtime, credentials).catch((error) => error)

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
  await Promise.all(Array.from({ length: FAILURES_ALLOWED + 2 }, () => startSession(runtime, editor)))
  expect(await database.db.client.session.count()).toBe(FAILURES_ALLOWED + 2)
})
