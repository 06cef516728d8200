import fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { getDocument } from '@/lib/editing/documents/get-document'
import { LIMITS } from '@/lib/platform/limits'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal } from '@/lib/platform/refusal'
import { createRelease } from '@/lib/publishing/releases/create-release'
import { call, type Call } from '@/test/api'
import { asCall } from '@/test/operations/as-call'
import { examplesOn, prepareInput } from '@/test/operations/examples'
import { useFixture } from '@/test/operations/fixture'
import { ENDPOINTS, type Endpoint } from './endpoints'
import { inputOf, receive } from './read-input'
import { respond } from './respond'

const fixture = useFixture()
const siteAdmin = () => fixture.callers['site administrator']

const send = (route: string, rest: Call) =>
  call(route.replace(' ', ' /workspaces/{ws}'), {
    token: siteAdmin().token,
    params: { ws: fixture.desk.slug, ...fixture.ids },
    ...rest,
  })
const refused = (status: number, code: string, words: string) => ({
  status,
  body: { error: { code, message: expect.stringContaining(words) } },
})
const page = (body: string) => ({ collection: 'news', path: 'large', locales: { en: { title: 'T', body } } })

test.each([
  ['cut short', '{"path": "a", ', 'not valid JSON'],
  ['in Latin-1', Buffer.from('{"path": "a", "name": "Café"}', 'latin1'), 'not valid UTF-8'],
  ['a list', '[]', 'must be a JSON object'],
  ['empty', '', 'path: This is required.'],
  ['misspelt', '{"path": "a", "name": "A", "publishForm": null}', 'publishForm'],
])('a body that is %s is refused with the reason', async (_, raw, words) => {
  expect(await send('POST /collections', { raw })).toMatchObject(refused(422, 'VALIDATION', words))
})

test('a refusal of one input gives its field apart from the message', async () => {
  const { body } = await send('POST /collections', { body: { path: 'a', name: ' ' } })
  expect(body.error).toEqual({ code: 'VALIDATION', message: 'name: Enter a name.', field: 'name' })
})

test('a body cannot name another document than its address does', async () => {
  const body = { documentId: crypto.randomUUID() }
  expect(await send('DELETE /documents/{documentId}', { body })).toMatchObject(refused(422, 'VALIDATION', 'documentId'))
})

test("a DELETE's condition holds whether it is in the body or the query", async () => {
  const [route, stale] = ['DELETE /documents/{documentId}/schedule', { expectedFingerprint: 'stale' }]
  for (const where of [{ body: stale }, { query: { ...stale, _: '1' } }]) {
    expect(await send(route, where)).toMatchObject({ status: 409, body: { error: { code: 'CONFLICT' } } })
  }
})

test('a save goes to the release that its query names, and is refused if its body names another', async () => {
  const { id: release } = await createRelease(fixture.desk.editor, { name: 'Spring' })
  const { documentId, expectedVersionId } = fixture.ids
  const { versionId } = await getDocument(fixture.desk.editor, { documentId, release })
  const body = { expectedVersionId: versionId, byline: 'Ada' }

  const differing = await send('PUT /documents/{documentId}', { query: { release }, body: { ...body, release: NIL } })
  expect(differing).toMatchObject(refused(422, 'VALIDATION', 'release: The query and the body differ.'))
  const saved = await send('PUT /documents/{documentId}', { query: { release }, body })
  expect(saved.body).toMatchObject({ byline: 'Ada', releases: [{ id: release }] })
  expect(await getDocument(fixture.desk.editor, { documentId })).toMatchObject({ versionId: expectedVersionId })
})

test.each([
  ['POST /deployments/{deploymentId}/revert', { dryRun: 'true' }, 'dryRun: Send this in the body'],
  ['POST /imports', { timeZone: 'Asia/Tokyo' }, 'timeZone: Send this in the body'],
  ['DELETE /documents/{documentId}', { dryRun: 'true' }, 'no dry run'],
  ['POST /documents/{documentId}/unpublish', { release: 'spring' }, 'release'],
])('%s is refused, and does not pass over %o in its query', async (route, query, words) => {
  expect(await send(route, { query })).toMatchObject(refused(422, 'VALIDATION', words))
})

test('every GET passes over a parameter that it does not know', async () => {
  const examples = examplesOn(fixture)
  for (const endpoint of ENDPOINTS.filter(({ method }) => method === 'GET')) {
    const example = examples[endpoint.name]!
    const input = await prepareInput(example, siteAdmin().byToken)
    const request = asCall(endpoint, fixture.desk.slug, { ...input, _: '1' })
    const { status } = await call(`GET ${endpoint.path}`, { token: siteAdmin().token, ...request })
    expect(status, endpoint.path).toBe(200)
    if (example.prepare) await fixture.snapshot.restore()
  }
})

test('a method that an address does not take is told which it does', async () => {
  expect(await send('DELETE /audit', {})).toMatchObject(refused(404, 'NOT_FOUND', 'Use GET'))
})

test('a time that occurs twice is refused with both of its instants', async () => {
  const body = {
    expectedVersionId: fixture.ids.expectedVersionId,
    wallTime: '2099-11-01T01:30',
    timeZone: 'America/New_York',
  }
  expect((await send('PUT /documents/{documentId}/schedule', { body })).body.error).toMatchObject({
    code: 'TIME_AMBIGUOUS',
    candidates: ['2099-11-01T05:30:00.000Z', '2099-11-01T06:30:00.000Z'],
  })
})

test('an unexpected error is answered with an id, and none of its own words', async () => {
  const response = await respond(() => Promise.reject(new Error('password=secret')))
  expect(response.status).toBe(500)
  expect((await response.json()).error.message).toMatch(/^Something went wrong.* under \w{8}\.$/)
})

test('an oversized request is refused before it has ended, whether or not it states its length', async () => {
  const neverEnding = (bytes: number) =>
    new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(bytes)) })
  const size = LIMITS.requestBytes + 1
  for (const request of [
    { raw: neverEnding(size) },
    { raw: neverEnding(1), headers: { 'content-length': `${size}` } },
  ]) {
    expect(await send('POST /documents', request)).toMatchObject(refused(413, 'TOO_LARGE', '32 MB'))
  }
})

test('each limit admits its own value and refuses one more', async () => {
  const bulk = (length: number) => ({
    publishAt: fixture.publishAt,
    ids: Array.from({ length }, () => crypto.randomUUID()),
  })
  const batch = (length: number) => ({ documents: Array.from({ length }, (_, n) => ({ ...page(''), path: `p${n}` })) })
  const limits: [string, number, (size: number) => Call, number][] = [
    ['POST /documents', LIMITS.versionBytes, (size) => ({ body: page('x'.repeat(size - 1)) }), 413],
    ['POST /documents/batch', LIMITS.batchDocuments, (size) => ({ body: batch(size) }), 413],
    ['POST /schedules/bulk', LIMITS.bulkIds, (size) => ({ body: bulk(size) }), 413],
    ['GET /documents', LIMITS.listItems, (size) => ({ query: { limit: `${size}` } }), 422],
  ]
  for (const [route, limit, request, status] of limits) {
    expect((await send(route, request(limit + 1))).status, route).toBe(status)
    expect((await send(route, request(limit))).status, route).toBeLessThan(300)
  }
})

const cursor = (text: string) => Buffer.from(text).toString('base64url')
const NIL = '00000000-0000-0000-0000-000000000000'
const awkwardText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom(
    ...['', ' ', '\0', 'a\0', '\ud800', '%', '\\', "'", '"', '{a,b}', '__proto__', 'constructor', '-1', '1e99', NIL],
    ...['a'.repeat(5000), '\u{10FFFD}'.repeat(250), '語'.repeat(500), '\ufdfa'.repeat(100), 'news', 'docs', 'en'],
    ...['0000-01-01T00:00:00Z', '0001-01-01T00:00:00+23:59', '9999-12-31T23:59:59-23:59', '2027-02-30T09:00:00Z'],
    ...['9999-12-31T23:59', '0000-01-01T00:00', 'Pacific/Kiritimati', 'published', 'archived', 'armed', 'failed'],
    ...[`2027-01-01T00:00:00Z ${NIL}`, `0000-01-01T00:00:00Z ${NIL}`, `2027-01-01T00:00:00Z ${'9'.repeat(19)}`].map(
      cursor,
    ),
  ),
)
const awkwardValue = fc.oneof(
  { weight: 4, arbitrary: awkwardText },
  fc.jsonValue({ maxDepth: 2 }),
  fc.array(awkwardText, { maxLength: 3 }),
  fc.dictionary(awkwardText, awkwardText, { maxKeys: 2 }),
  fc.constantFrom(undefined, null, true, 2 ** 53, JSON.parse(`${'{"a":'.repeat(500)}1${'}'.repeat(500)}`)),
)

/** A valid body with one value, at any depth, replaced or added. Wholly random bodies would never pass the schema. */
function spoiled(valid: unknown, moreKeys: string[] = []): fc.Arbitrary<unknown> {
  if (typeof valid !== 'object' || valid === null) return awkwardValue
  const entries = Object.entries({ ...Object.fromEntries(moreKeys.map((key) => [key, undefined])), ...valid })
  const changes = entries.map(([key, inner]) =>
    spoiled(inner).map((value) => Object.assign(structuredClone(valid), { [key]: value })),
  )
  return fc.oneof(awkwardValue, ...changes.map((arbitrary) => ({ arbitrary, weight: 3 })))
}

/** What the API makes of a call before it runs the operation. Undefined if it refuses it. Any other error is thrown. */
async function readAsApi({ method, input, readForm }: Endpoint, { query, raw }: Call, ids: Record<string, string>) {
  if (readForm) return ids
  const request = new Request(`http://localhost/?${new URLSearchParams(query)}`, { method, body: raw })
  try {
    return parseInput(
      method === 'GET' && input instanceof z.ZodObject ? input.strip() : input,
      inputOf(await receive(request), ids),
    )
  } catch (error) {
    if (!isRefusal(error)) throw error
  }
}

test.each(ENDPOINTS)('no input to $method $path gives a 500', async (endpoint) => {
  const { method, path, name, input: schema } = endpoint
  const { documentId, expectedVersionId } = fixture.ids
  const input = await prepareInput(examplesOn(fixture)[name]!, siteAdmin().byToken)
  const { params = {}, body = {}, query } = asCall(endpoint, fixture.desk.slug, input)
  const fields = Object.keys(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }).properties ?? {})
  const oneOf = (names: string[]) =>
    fc.dictionary(fc.constantFrom('other', ...names), awkwardText, { maxKeys: 1, minKeys: 1 })

  const calls = fc.oneof(
    oneOf(Object.keys(params)).map((more): Call => ({
      params: 'other' in more ? params : { ...params, ...more },
      ...(method === 'GET' ? { query } : { body }),
    })),
    {
      weight: 4,
      arbitrary:
        method === 'GET'
          ? oneOf(fields).map((more): Call => ({ params, query: { ...query, ...more } }))
          : spoiled(body, fields).map((body): Call => ({ params, body })),
    },
  )
  // After one success, a taken path or a stale version would refuse every later body before it reached a table.
  let runs = 0
  let versionId = expectedVersionId
  const freshen = (key: string, value: unknown) => {
    if (value === expectedVersionId) return versionId
    return ['path', 'slug'].includes(key) && typeof value === 'string' && /^[\w/-]+$/.test(value)
      ? `${value}-${runs++}`
      : value
  }
  const sent = new Set<string>()
  const neverFails = fc.asyncProperty(calls, async ({ body, ...rest }) => {
    const request = { raw: JSON.stringify(body, freshen), ...rest }
    const { ws, ...ids } = request.params!
    // The schema is the cheap part, so only what passes it goes on to the database, and each such input only once.
    const accepted = await readAsApi(endpoint, request, ids)
    const key = JSON.stringify([ws, accepted])
    if ((accepted === undefined && ws === params.ws) || sent.has(key)) return
    sent.add(key)
    const response = await call(`${method} ${path}`, { token: siteAdmin().token, ...request })
    expect(response.status).toBeLessThan(500)
    if (response.body.id === documentId) versionId = response.body.versionId ?? versionId
  })
  await fc.assert(neverFails, { seed: 20, numRuns: Math.min(20 * Math.max(fields.length, 1), 120), endOnFailure: true })
})
