import { describe, expect, test } from 'vitest'
import { changeStatus } from '@/lib/editing/documents/change-status'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { exportContent } from '@/lib/transfer/export/export-content'
import { openDesk } from '@/test/desk'
import { get, getJson, getText, ORIGIN, setUpReader } from '@/test/reader'

const { database, write, writeMany } = setUpReader()
const SITE = '/site/acme'

const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]!)
const titles = (page: string) => matches(page, /<h2><a [^>]+>([^<]*)/g)

test('readers follow a document through scheduling, publishing, a move and a takedown', async () => {
  const desk = await openDesk(database.db)
  const statuses = () =>
    Promise.all(['old', 'new'].map(async (path) => (await get(`/site/${desk.slug}/news/${path}`)).status))
  const draft = await desk.draft({ path: 'old' })
  const first = { documentId: draft.id, expectedVersionId: draft.versionId }

  await desk.schedule(draft)
  expect(await statuses()).toEqual([404, 404])
  await changeStatus(desk.editor, { ...first, status: 'published' })
  const moved = await saveDocument(desk.editor, { ...first, path: 'new' })
  await desk.schedule(moved)
  expect(await statuses()).toEqual([200, 404])
  await changeStatus(desk.editor, { ...first, expectedVersionId: moved.versionId, status: 'published' })
  expect(await statuses()).toEqual([301, 200])
  await unpublishDocument(desk.editor, { documentId: draft.id })
  expect(await statuses()).toEqual([404, 404])
})

test('a comment reaches no reader, and stays with the editors', async () => {
  const desk = await openDesk(database.db)
  const body = 'Public. <!-- off the record -->\n\n<!--more-->\n\n`<!-- in code -->`'
  const page = await desk.draft({ path: 'a', locales: { en: { title: 'A', body } } })
  await changeStatus(desk.editor, { documentId: page.id, expectedVersionId: page.versionId, status: 'published' })

  const [site, api] = [`/site/${desk.slug}`, `/api/v1/content/${desk.slug}/news`]
  for (const address of [`${api}/a`, api, `${site}/news/a`, `${site}/feed.xml`]) {
    expect((await getText(address)).match(/Public|off the record/g), address).not.toContain('off the record')
  }
  expect((await getJson(`${api}/a`)).body).toBe('Public.\n\n<!--more-->\n\n`<!-- in code -->`')
  expect((await desk.reload(page)).locales.en!.body).toBe(body)
  expect(await exportContent(desk.editor, {}).text()).toContain(body)
})

describe('a page', () => {
  test('has its byline, image, sharing tags, and its date in the zone of the workspace', async () => {
    await write('案内/a b', { byline: 'Editor', leadImage: '/media/a.png', publishedAt: '2020-06-01T13:00:00Z' })
    const page = await getText(`${SITE}/news/案内/a b`)
    expect(page).toContain(`<link rel="canonical" href="${ORIGIN}${SITE}/news/%E6%A1%88%E5%86%85/a%20b" />`)
    expect(page).toContain(`<meta property="og:image" content="${ORIGIN}/media/a.png" />`)
    expect(page).toContain('>Editor</bdi>')
    expect(page).toContain('>June 2, 2020</time>')
  })

  test('links its locales, runs right to left in Arabic, and falls back from one that it lacks', async () => {
    await write('a', { locales: { en: {}, ar: {}, 'zh-yue': {} } })
    const page = await getText(`${SITE}/news/a?locale=ar`)
    expect(page).toContain('<html lang="ar" dir="rtl">')
    expect(page).toContain(`hreflang="en" href="${ORIGIN}${SITE}/news/a"`)
    expect(page).toContain(`hreflang="ar" href="${ORIGIN}${SITE}/news/a?locale=ar"`)
    expect(await getText(`${SITE}/news/a?locale=fr`)).toBe(await getText(`${SITE}/news/a`))
  })

  test('keeps text as text wherever it is shown', async () => {
    const text = '"><script>&amp;'
    await database.db.client.workspace.updateMany({ data: { name: text } })
    await database.db.client.collection.updateMany({ data: { name: text } })
    await write('b', { collection: 'docs' })
    await write(text, { byline: text, leadImage: `/${text}`, locales: { en: { summary: text, body: text } } })
    for (const address of [SITE, `${SITE}/news/${encodeURIComponent(text)}`, `${SITE}/none`]) {
      const page = await getText(address)
      expect(page).toContain('&quot;&gt;&lt;script&gt;&amp;amp;')
      expect(page).not.toContain('<script')
    }
  })

  test('is a plain 404 when nothing is published there', async () => {
    await write('draft', { live: false })
    const unknown = await getText(`${SITE}/news/unknown`)
    for (const rest of ['/news/draft', '/news', '/none', '/news/%00', '?cursor=x', '/sitemap.xml?part=2']) {
      const response = await get(SITE + rest)
      expect([response.status, response.headers.get('Cache-Control')]).toEqual([404, 'no-store'])
      expect(await response.text()).toBe(unknown)
    }
    expect((await get('/site/none')).status).toBe(404)
  })
})

describe('a former path', () => {
  test('redirects to the live path, uncached, until another page takes it', async () => {
    const { id } = await write('first')
    await write('second', { id })
    await write('третий', { id })
    await write('drafted', { id, live: false })
    for (const path of ['first', 'second']) {
      const { status, headers } = await get(`${SITE}/news/${path}`)
      expect([status, headers.get('Cache-Control')]).toEqual([301, 'no-store'])
      expect(headers.get('Location')).toBe(encodeURI(`${SITE}/news/третий`))
    }
    for (const path of ['news/drafted', 'docs/first']) expect((await get(`${SITE}/${path}`)).status).toBe(404)

    await write('first')
    expect((await get(`${SITE}/news/first`)).status).toBe(200)
    await database.db.client.livePage.delete({ where: { documentId: id } })
    expect((await get(`${SITE}/news/second`)).status).toBe(404)
  })

  test('leads to the page that held it last', async () => {
    for (const year of ['2021', '2023', '2022']) {
      const { id } = await write('latest', { publishedAt: `${year}-01-01T00:00:00Z` })
      await write(year, { id })
    }
    expect((await get(`${SITE}/news/latest`)).headers.get('Location')).toBe(`${SITE}/news/2023`)
  })
})

test('the index pages through everything, and names a collection only once it has a live page', async () => {
  await writeMany('old-', 25)
  const { id } = await write('manual', { collection: 'docs', live: false })
  expect(await getText(SITE)).not.toContain('The docs')

  await write('manual', { collection: 'docs', id })
  const first = await getText(SITE)
  const second = await getText(matches(first, /rel="next" href="([^"]+)"/g)[0]!)
  expect(first).toContain('The docs')
  expect(titles(first)[0]).toBe('manual')
  expect(new Set([...titles(first), ...titles(second)]).size).toBe(26)
  expect(second).not.toContain('rel="next"')
  expect(titles(await getText(`${SITE}/docs`))).toEqual(['manual'])
})

test.each([
  SITE,
  ...['news', 'news/a', 'feed.xml', 'sitemap.xml'].map((rest) => `${SITE}/${rest}`),
  ...['news', 'news/a'].map((rest) => `/api/v1/content/acme/${rest}`),
])('%s answers 304 until the next publication', async (address) => {
  const { id } = await write('a')
  const { headers } = await get(address)
  const held = { 'If-None-Match': `"other", ${headers.get('ETag')}` }
  expect(headers.get('Cache-Control')).toBe('no-cache')
  await write('a', { id, live: false })
  expect((await get(address, held)).status).toBe(304)
  await write('a', { id, publishedAt: '2021-01-01T00:00:00Z' })
  expect((await get(address, held)).status).toBe(200)
})

test('the feed keeps text as text, drops what XML cannot hold, and makes addresses absolute', async () => {
  const text = 'a ]]> b ]]> <i> &amp;\u0001\uFFFF'
  const body = `![](/media/a.png) [b](b) &#2; \`${text}\``
  await write('guides/a', { byline: text, locales: { en: { title: text, summary: text, body } } })
  const feed = await getText(`${SITE}/feed.xml`)
  const escaped = 'a ]]&gt; b ]]&gt; &lt;i&gt; &amp;amp;'
  const [title, summary, content] = matches(feed, /<!\[CDATA\[(.*?)\]\]>/gs)
  expect([title, summary]).toEqual([escaped, escaped])
  expect(content).toContain(`<code>${escaped}</code>`)
  expect(content).toContain(`src="${ORIGIN}/media/a.png"`)
  expect(content).toContain(`href="${ORIGIN}${SITE}/news/guides/b"`)
  expect(feed).toContain(`<name>${escaped}</name>`)
  expect(feed.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\uFFFF]/u)
})

test('the sitemap becomes an index of parts beyond 50,000 pages', async () => {
  const locations = async (address: string) => matches(await getText(address), /<loc>([^<]+)/g)
  await writeMany('page-', 50_000)
  expect((await locations(`${SITE}/sitemap.xml`)).length).toBe(50_000)

  await write('é&')
  expect(await getText(`${SITE}/sitemap.xml`)).toContain('<sitemapindex')
  const parts = await locations(`${SITE}/sitemap.xml`)
  expect(parts).toEqual([1, 2].map((part) => `${ORIGIN}${SITE}/sitemap.xml?part=${part}`))
  expect(await locations(parts[1]!)).toEqual([`${ORIGIN}${SITE}/news/%C3%A9%26`])
})
