import { beforeEach, expect, test } from 'vitest'
import { LIMITS } from '@/lib/platform/limits'
import { call, serve, tokenOf, type Call } from '@/test/api'
import { useDesk } from '@/test/rules'

const desk = useDesk()
let token: string
beforeEach(async () => {
  serve(desk.runtime)
  token = await tokenOf(desk.editor)
})

const send = (rest: Call) => call('POST /workspaces/{ws}/imports', { token, params: { ws: desk.slug }, ...rest })
const calendar = (...rows: string[]) => new File([['Title,Date,Body', ...rows].join('\n')], 'Календарь.csv')
const form = (fields: object = {}) => ({
  body: { file: calendar('A,03/04/2050,Text.'), collection: 'news', ...fields },
})
const refused = (status: number, words: string) => ({
  status,
  body: { error: { message: expect.stringContaining(words) } },
})

test('a form only previews unless dryRun is false, and its options are read', async () => {
  const options = { dateOrder: 'dmy', timeZone: 'Asia/Tokyo', defaultTime: '18:30', sheet: '' }
  const items = [{ row: 2, path: 'a', outcome: 'scheduled', publishAt: '2050-04-03T09:30:00.000Z' }]
  await desk.expectNoChange(async () => expect((await send(form(options))).body).toMatchObject({ dryRun: true, items }))
  expect((await send(form({ ...options, dryRun: 'False' }))).body).toMatchObject({ dryRun: false, items })
  expect(await desk.db.client.schedule.count()).toBe(1)
})

test('what a calendar leaves open is named as the option to give', async () => {
  expect(await send(form())).toMatchObject({ status: 422, body: { error: { code: 'VALIDATION', asks: 'dateOrder' } } })
  const file = new File(['Was,Wann\nA,2050-01-01'], 'plan.csv')
  expect((await send(form({ file }))).body.error.asks).toBe('columns')
  const { body } = await send(form({ file, columns: { title: 'Was', date: 'Wann' }, plan: true }))
  expect(body.items).toMatchObject([{ title: 'A', outcome: 'planned' }])
})

test('a long answer is one JSON value, or with progress lines that end in the result', async () => {
  const file = calendar(...Array.from({ length: 1_001 }, (_, n) => `Idea ${n},2050-01-01,`))
  const { body } = await send(form({ file }))
  expect(body.items).toHaveLength(1_001)
  const lines = (await send(form({ file, progress: true }))).body
    .trimEnd()
    .split('\n')
    .map((line: string) => JSON.parse(line))
  expect(lines).toEqual([...[0, 1_000, 1_001].map((done) => ({ progress: { done, total: 1_001 } })), { result: body }])
})

test('a request that is not a whole form with one file is refused with the cause', async () => {
  const headers = { 'content-type': 'multipart/form-data; boundary=b' }
  const cut = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\nTitle'
  expect(await send({ raw: '{}', headers: { 'content-type': 'application/json' } })).toMatchObject(
    refused(422, 'multipart'),
  )
  expect(await send({ raw: cut, headers })).toMatchObject(refused(422, 'Unexpected end of form'))
  expect(await send(form({ file: undefined }))).toMatchObject(refused(422, 'Attach the file'))
  expect(await send(form({ file: 'a.csv' }))).toMatchObject(refused(422, 'Attach the file'))
  expect(await send(form({ another: calendar() }))).toMatchObject(refused(422, 'Give one file'))
  expect(await send(form({ dryRun: 'no' }))).toMatchObject(refused(422, 'dryRun: Give true or false'))

  const neverEnding = new ReadableStream()
  const tooLong = { ...headers, 'content-length': `${LIMITS.importRequestBytes + 1}` }
  expect(await send({ raw: neverEnding, headers: tooLong })).toMatchObject(refused(413, '100 MB. Send it in parts'))
})
