import { readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import embargo from '@/examples/embargo.config.mjs'
import type { ReadEvent } from '@/lib/platform/config/config'
import { log } from '@/lib/platform/log'
import { get, getJson, getText, setUpReader, readEveryListPage } from '@/test/reader'

const { configure, write, writeMany } = setUpReader()
const NEWS = '/api/v1/content/acme/news'

const until = (embargoUntil: unknown) => ({ locales: { en: {}, fr: { fields: { embargoUntil } } } })

/** Whether each way of reading shows the page `secret`, which once lived at `former`. */
async function sightings(): Promise<boolean[]> {
  const site = ['', '/news', '/news/secret', '/feed.xml', '/sitemap.xml'].map((rest) => `/site/acme${rest}`)
  const texts = await Promise.all([...site, NEWS, `${NEWS}/secret`].map(getText))
  return [...texts.map((text) => text.includes('secret')), (await get('/site/acme/news/former')).status !== 404]
}

test('the docs show the recipe that these tests run', () => {
  expect(readFileSync('docs/site.md', 'utf8')).toContain(readFileSync('examples/embargo.config.mjs', 'utf8'))
})

test.each([
  ['2999-01-01T00:00:00Z', false],
  ['2020-01-01T09:00:00+09:00', true],
  ['2020-01-01T00:00:00', false],
  ['next week', false],
  [null, false],
])('with an embargo until %s, every read shows the page: %s', async (embargoUntil, shown) => {
  configure(embargo)
  await write('open')
  const { id } = await write('former')
  await write('secret', { id, ...until(embargoUntil) })
  expect(await sightings()).toEqual(Array(8).fill(shown))
  expect((await getJson(NEWS)).total).toBe(shown ? 2 : 1)
})

test('hidden pages change no list, total, cursor or ETag', async () => {
  configure({ hooks: { beforeRead: ({ path }: ReadEvent) => !path.startsWith('secret') } })
  await writeMany('open-', 25)
  const read = async (address: string) => {
    const response = await get(address)
    return [response.status, response.headers.get('ETag'), await response.text()]
  }
  const site = ['', '/docs', '/feed.xml', '/sitemap.xml'].map((rest) => `/site/acme${rest}`)
  const everything = () => Promise.all([...site, `${NEWS}?limit=10`, `${NEWS}?limit=25`].map(read))
  const before = await everything()

  await writeMany('secret-', 200)
  await write('secret', { collection: 'docs' })
  expect(await everything()).toEqual(before)
  const pages = await readEveryListPage(`${NEWS}?limit=10`)
  expect(pages.map((page) => page.length)).toEqual([10, 10, 5])
  expect(new Set(pages.flat()).size).toBe(25)
})

test.each([
  ['throws', () => Promise.reject(new Error('Broken')), 'Broken'],
  ['times out', () => new Promise(() => {}), 'It timed out after 0.05 s.'],
])('a hook that %s hides that page alone, and is logged', async (_, fail, error) => {
  const logged = vi.spyOn(log, 'error')
  configure({ hookTimeoutSeconds: 0.05, hooks: { beforeRead: ({ path }: ReadEvent) => path === 'open' || fail() } })
  await write('open')
  const { id } = await write('former')
  await write('secret', { id })
  expect(await sightings()).toEqual(Array(8).fill(false))
  expect(await readEveryListPage(`${NEWS}?`)).toEqual([['open']])
  expect(logged).toHaveBeenCalledWith(expect.objectContaining({ documentId: id, error }), expect.any(String))
})

test('a hook that has stopped answering is not waited for on every page', async () => {
  const beforeRead = vi.fn(() => new Promise(() => {}))
  configure({ hookTimeoutSeconds: 0.05, hooks: { beforeRead } })
  await writeMany('page-', 200)
  expect(await getJson(NEWS)).toEqual({ items: [], total: 0, nextCursor: null })
  expect(beforeRead).toHaveBeenCalledTimes(8)
})

test('a hook is told of the page once per request, and hides nothing by returning nothing', async () => {
  const beforeRead = vi.fn()
  configure({ hooks: { beforeRead } })
  const { id, versionId } = await write('open', until('soon'))
  expect(await getText('/site/acme')).toContain('/news/open')
  expect(beforeRead).toHaveBeenCalledExactlyOnceWith({
    workspace: 'acme',
    collection: 'news',
    documentId: id,
    versionId,
    path: 'open',
    publishedAt: new Date('2020-01-01T00:00:00Z'),
    fields: { en: {}, fr: { embargoUntil: 'soon' } },
    now: expect.any(Date),
  })
})
