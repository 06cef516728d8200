import { beforeEach, expect, test } from 'vitest'
import { call, serve, tokenOf } from '@/test/api'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk, runtimeOn, type Desk } from '@/test/desk'
import { createToken } from './create-token'
import { listTokens } from './list-tokens'

const database = useDatabase()
let desk: Desk
beforeEach(async () => serve((desk = await openDesk(database.db)).runtime))

const send = (route: string, token: string, body?: object) =>
  call(route.replace(' ', ' /workspaces/{ws}'), { token, params: { ws: desk.slug }, body })
const expiring = (expiresAt: string) =>
  createToken(desk.editor, { name: 'Brief', abilities: [...desk.editor.abilities], expiresAt })

test('a token shows its last use, and stops when it expires', async () => {
  const { id, token, lastUsedAt } = await expiring(await desk.fromNow(HOUR))
  const before = await desk.fromNow(0)
  expect([lastUsedAt, (await send('GET /documents', token)).status]).toEqual([null, 200])
  expect((await listTokens(desk.editor)).items[0]!.lastUsedAt! >= before).toBe(true)

  await database.db.client.apiToken.update({ where: { id }, data: { expiresAt: before } })
  expect(await send('GET /documents', token)).toMatchObject({
    status: 401,
    body: { error: { message: expect.stringContaining('expired') } },
  })
})

test('a token cannot be made to expire in the past', async () => {
  await expect(expiring(await desk.fromNow(-1))).rejects.toMatchObject({ code: 'TIME_IN_PAST' })
})

test('a token that expires makes nothing that outlasts it', async () => {
  const { token, expiresAt } = await expiring(await desk.fromNow(HOUR))
  const child = { name: 'Child', abilities: ['collections.news.read'] }
  expect((await send('POST /tokens', token, child)).body.expiresAt).toBe(expiresAt)
  expect((await send('POST /tokens', token, { ...child, expiresAt: await desk.fromNow(2 * HOUR) })).status).toBe(403)
  const claims = { repository_id: '1', ref: 'refs/heads/main' }
  const trust = { name: 'CI', issuer: 'https://gitlab.com', claims, collections: ['news'], minimumStatus: 'draft' }
  expect((await send('POST /ci-trusts', token, trust)).status).toBe(403)
})

test('an invitation ends with the token that made it', async () => {
  const expiresAt = await desk.fromNow(HOUR)
  const { token } = await createToken(desk.admin, { name: 'Brief', abilities: [...desk.admin.abilities], expiresAt })
  const roleId = (await send('GET /roles', token)).body.items[0].id
  expect((await send('POST /invitations', token, { email: 'new@example.com', roleId })).body.expiresAt).toBe(expiresAt)
})

test('calls past the limit are refused until the minute ends, however many arrive at once, and for that token alone', async () => {
  serve(runtimeOn(database.db, { env: { PRESSTIME_CALLS_PER_MINUTE: '5' } }))
  const [busy, other] = [await tokenOf(desk.editor), await tokenOf(desk.editor)]
  const answers = await Promise.all(Array.from({ length: 12 }, () => send('GET /documents', busy)))
  const refused = answers.filter(({ status }) => status === 429)
  expect(refused).toHaveLength(7)
  expect(refused[0]!.body.error.code).toBe('RATE_LIMITED')
  expect(refused[0]!.headers.get('retry-after')).toMatch(/^([1-5]?\d|60)$/)
  expect((await send('GET /documents', other)).status).toBe(200)

  await database.db.client.$executeRaw`UPDATE api_tokens SET counted_from = counted_from - interval '1 minute'`
  expect((await send('GET /documents', busy)).status).toBe(200)
})
