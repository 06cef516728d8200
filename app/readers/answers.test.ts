import { gunzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { uploadImage } from '@/lib/content/images/upload-image'
import { LIMITS } from '@/lib/platform/limits'
import { getRuntime } from '@/lib/platform/runtime'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { serve } from '@/test/api'
import { hasServer } from '@/test/database'
import { HOUR, openDesk } from '@/test/desk'
import { PNG } from '@/test/png'
import { get, getJson, getText, setUpReader } from '@/test/reader'
import { sweepDue } from '@/test/sweep'
import { takeClock } from '@/test/clock'
import { answersOf } from './answers'

const { database, configure, addWorkspace, write } = setUpReader()

const addressesOf = (slug: string, path = 'a') => [
  ...['', '/news', `/news/${path}`, '/feed.xml', '/sitemap.xml'].map((rest) => `/site/${slug}${rest}`),
  ...['', `/${path}`].map((rest) => `/api/v1/content/${slug}/news${rest}`),
]
const ALL = addressesOf('acme')
const readAll = (addresses = ALL) => Promise.all(addresses.map(getText))

/** Starts an instance that has kept nothing. */
const restart = () => configure({})

/** Removes every text and picture unnoticed, so that whatever is rendered from here on is wrong. */
const loseTexts = () =>
  database.db.transaction(async (tx) => {
    await tx.$executeRaw`DELETE FROM version_locales`
    await tx.$executeRaw`UPDATE images SET data = ''`
  })

test('an answer is made once, whatever a tracker adds to its address and whatever else is published', async () => {
  await write('a')
  const first = await readAll()
  await loseTexts()
  expect(await readAll(ALL.map((address) => `${address}?utm_source=mail`))).toEqual(first)
  await write('b', { collection: 'docs' })
  expect(await getText('/site/acme/news/a')).toBe(first[2])
})

test('a 304 renders nothing, even on an instance that has never had the answer', async () => {
  await write('a')
  const tags = await Promise.all(ALL.map(async (address) => (await get(address)).headers.get('ETag')!))
  expect(new Set(tags).size).toBe(ALL.length)
  restart()
  await loseTexts()
  for (const [index, address] of ALL.entries()) {
    expect((await get(address, { 'If-None-Match': tags[index]! })).status, address).toBe(304)
  }
})

test.each([
  `DELETE FROM live_pages WHERE path = 'a'`,
  `DELETE FROM documents`,
  `UPDATE live_pages SET published_at = '2021-01-01', updated_at = '2021-01-01'`,
  `UPDATE live_pages SET path = 'moved' WHERE path = 'a'`,
  `UPDATE workspaces SET name = 'Another'`,
  `UPDATE workspaces SET time_zone = 'America/Lima'`,
  `UPDATE workspaces SET locales = '{fr, en}'`,
  `UPDATE workspaces SET slug = 'another'`,
  `UPDATE collections SET name = 'Another ' || path`,
  `UPDATE collections SET path = 'all-' || path`,
])('the next answers are those of a new instance after %s', async (change) => {
  await write('a', { locales: { en: {}, fr: { title: 'En français' } } })
  await write('b', { collection: 'docs' })
  const before = await readAll()
  await database.db.client.$executeRawUnsafe(change)
  const after = await readAll()
  restart()
  expect(after).toEqual(await readAll())
  expect(after).not.toEqual(before)
})

test('an address that had nothing is answered as soon as its workspace and its page exist', async () => {
  await database.empty()
  const statuses = async () => new Set(await Promise.all(ALL.slice(1, 3).map(async (each) => (await get(each)).status)))
  expect(await statuses()).toEqual(new Set([404]))
  await addWorkspace('acme')
  expect(await statuses()).toEqual(new Set([404]))
  await write('a')
  expect(await statuses()).toEqual(new Set([200]))
})

test('among a crowd of readers, nobody gets less than was committed before they asked', async () => {
  const { id } = await write('a', { byline: '0' })
  let committed = 0
  async function read(address: string) {
    while (committed < 15) {
      const least = committed
      const { items, byline = items[0].byline } = await getJson(address)
      expect(Number(byline)).toBeGreaterThanOrEqual(least)
    }
  }
  const readers = Promise.all([...ALL.slice(5), ...ALL.slice(5), ...ALL.slice(5)].map(read))
  for (; committed < 15; committed += 1) await write('a', { id, byline: String(committed + 1) })
  await readers
})

test('a bad address fails alone, though it shares its queries with others', async () => {
  await write('a')
  const addresses = ['/site/%00', '/site/acme/news/%00', '/site/acme/news/a']
  expect(await Promise.all(addresses.map(async (each) => (await get(each)).status))).toEqual([404, 404, 200])
})

test.each([
  ['gzip, br', true],
  ['br;q=1, GZIP;q=0.5', true],
  ['gzip;q=0, br', false],
  ['identity', false],
])('a reader who accepts "%s" gets gzip: %s', async (accepted, isGzipped) => {
  await write('a')
  const response = await get('/site/acme/news/a', { 'Accept-Encoding': accepted })
  const bytes = Buffer.from(await response.arrayBuffer())
  expect(String(isGzipped ? gunzipSync(bytes) : bytes)).toBe(await getText('/site/acme/news/a'))
  expect(['Content-Encoding', 'Content-Length', 'Vary'].map((name) => response.headers.get(name))).toEqual([
    isGzipped ? 'gzip' : null,
    String(bytes.length),
    'Accept-Encoding',
  ])
})

test('a list too long to keep is sent whole, as it is read', async () => {
  const fields = { text: 'x'.repeat(LIMITS.keptListCharacters / 8) }
  for (let page = 0; page < 9; page++) await write(`page-${page}`, { locales: { en: { fields } } })
  const response = await get('/api/v1/content/acme/news', { 'Accept-Encoding': 'gzip' })
  expect(response.headers.has('Content-Length')).toBe(false)
  expect(JSON.parse(String(gunzipSync(await response.arrayBuffer()))).items).toHaveLength(9)
  expect((await getJson('/api/v1/content/acme/news')).items).toHaveLength(9)
})

describe.skipIf(!hasServer)('around a slot', () => {
  test('a change that has yet to commit keeps no other waiting, and each is seen from its own commit', async () => {
    await write('a')
    await write('b')
    const paths = async () => (await getJson(ALL[5]!)).items.map(({ path }: { path: string }) => path).sort()
    await database.db.transaction(async (tx) => {
      await tx.livePage.deleteMany({ where: { path: 'a' } })
      expect(await paths()).toEqual(['a', 'b'])
      await write('c')
      expect(await paths()).toEqual(['a', 'b', 'c'])
    })
    expect(await paths()).toEqual(['b', 'c'])
  })

  test('its answers are made ahead, and none is given before it commits', async () => {
    const desk = await openDesk(database.db)
    serve(desk.runtime)
    const old = await desk.draft({ path: 'old' })
    await publishNow(desk.editor, { documentId: old.id, expectedVersionId: old.versionId })
    const { url } = await uploadImage(desk.writer, { collection: 'news', data: PNG })
    await desk.schedule(await desk.draft({ path: 'a', leadImage: url }))
    const addresses = [...addressesOf(desk.slug), `/site/${desk.slug}?locale=de`, url]
    const before = await readAll(addresses)

    // The slot is due by this machine's clock, and an hour off by the database's, however slow the test is.
    await desk.pass(HOUR)
    const { dueAt } = await database.db.client.schedule.findFirstOrThrow()
    const clock = await takeClock(database.db)
    await clock.stopAt(dueAt!.toISOString(), -HOUR)
    await answersOf(await getRuntime()).prepareSlots()
    expect(await readAll(addresses)).toEqual(before)

    await clock.runFrom(dueAt!.toISOString())
    await sweepDue(desk.runtime)
    serve({ ...desk.runtime })
    const expected = await readAll(addresses)
    serve(desk.runtime)
    await loseTexts()
    expect(await readAll(addresses)).toEqual(expected)
    for (const [index, text] of expected.entries()) expect(text).not.toBe(before[index])
  })
})
