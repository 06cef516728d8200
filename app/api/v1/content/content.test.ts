import { describe, expect, test } from 'vitest'
import { get, getJson, setUpReader, readEveryListPage } from '@/test/reader'
import { OPTIONS } from './[ws]/[collection]/route'

const { addWorkspace, write, writeMany } = setUpReader()
const NEWS = '/api/v1/content/acme/news'

describe('an item', () => {
  test('is the live version, whatever has been saved since', async () => {
    const en = { title: 'Hello', summary: 'In short', body: '*Hi*', fields: { tags: ['a'] } }
    const live = await write('hello', { byline: 'Editor', leadImage: '/media/a.png', locales: { fr: {}, en } })
    await write('hello', { id: live.id, live: false })

    expect(await getJson(`${NEWS}/hello`)).toEqual({
      ...live,
      ...en,
      collection: 'news',
      path: 'hello',
      locale: 'en',
      locales: ['en', 'fr'],
      html: '<p><em>Hi</em></p>\n',
      byline: 'Editor',
      leadImage: '/media/a.png',
      publishedAt: '2020-01-01T00:00:00.000Z',
      updatedAt: '2020-01-01T00:00:00.000Z',
    })
  })

  test('comes in the locale asked for, or in the first that it has', async () => {
    await write('a', { locales: { ar: { body: 'Arabic' }, fr: { body: 'French' } } })
    expect(await getJson(`${NEWS}/a`)).toMatchObject({ locale: 'fr', html: '<p>French</p>\n' })
    expect(await getJson(`${NEWS}/a?locale=AR`)).toMatchObject({ locale: 'ar', html: '<p>Arabic</p>\n' })
  })

  test('is found at a nested path in any script, composed or not', async () => {
    const { id } = await write('案内/café')
    for (const form of ['NFC', 'NFD']) expect((await getJson(`${NEWS}/案内/${'café'.normalize(form)}`)).id).toBe(id)
  })

  test('gets the same 404 when it is unknown, not yet live or elsewhere', async () => {
    await addWorkspace('other')
    await write('draft', { live: false })
    await write('live')
    const unknown = await getJson(`${NEWS}/unknown`)
    expect(unknown.error.code).toBe('NOT_FOUND')

    const missing = ['draft', 'live?locale=fr', 'a%00b', 'x'.repeat(10_000)].map((path) => `acme/news/${path}`)
    for (const address of [...missing, 'acme/docs/live', 'acme/none', 'other/news/live', 'none/news', '%00/news']) {
      const response = await get(`/api/v1/content/${address}`)
      expect([response.status, await response.json()]).toEqual([404, unknown])
    }
  })
})

describe('a list', () => {
  test('pages through live documents, newest first, with none lost among equal instants', async () => {
    await writeMany('old-', 40)
    await write('new', { publishedAt: '2021-01-01T00:00:00.001Z' })
    await write('draft', { live: false })
    await write('manual', { collection: 'docs' })

    const pages = await readEveryListPage(`${NEWS}?limit=20`)
    expect(pages.map((page) => page.length)).toEqual([20, 20, 1])
    expect(new Set(pages.flat()).size).toBe(41)
    expect(await getJson(`${NEWS}?limit=1`)).toMatchObject({ items: [await getJson(`${NEWS}/new`)], total: 41 })
  })

  test('holds and counts only the pages that have the locale asked for', async () => {
    await write('both', { locales: { en: {}, fr: {} } })
    await write('english')
    expect(await getJson(`${NEWS}?locale=fr`)).toMatchObject({ items: [{ path: 'both', locale: 'fr' }], total: 1 })
    expect(await getJson(`${NEWS}?locale=ar`)).toEqual({ items: [], total: 0, nextCursor: null })
  })

  test('never shows part of a cohort, nor a total from another moment', async () => {
    let writing = true
    const cohorts = (async () => {
      for (let cohort = 0; cohort < 20; cohort++) await writeMany(`${cohort}-`, 10)
    })().finally(() => (writing = false))
    do {
      const { items, total } = await getJson(`${NEWS}?limit=500`)
      expect([items.length, total % 10]).toEqual([total, 0])
    } while (writing)
    await cohorts
  })

  test('takes an empty parameter as not given', async () => {
    await write('a')
    expect(await getJson(`${NEWS}?limit=&cursor=&locale=`)).toEqual(await getJson(NEWS))
    expect(await getJson(`${NEWS}/a?locale=`)).toMatchObject({ locale: 'en' })
  })

  test.each(['limit=0', 'limit=501', 'limit=x', 'cursor=x', 'locale=%00'])('refuses %s', async (query) => {
    const response = await get(`${NEWS}?${query}`)
    expect([response.status, (await response.json()).error.code]).toEqual([422, 'VALIDATION'])
  })
})

test('any origin may read answers and failures', async () => {
  for (const response of [await get(NEWS), await get(`${NEWS}/unknown`), OPTIONS()]) {
    expect(response.headers.get('Access-Control-Allow-Origin')).toBe('*')
  }
})
