import { expect, test } from 'vitest'
import type { Entry } from '@/lib/transfer/import/entry'
import { loadText, pageOf, readWith } from '@/test/blog'
import { NO_DATE, wxr, type WxrItem } from '@/test/wxr'
import { readWxr } from './read-wxr'

const read = async (...items: WxrItem[]): Promise<Entry[]> => (await readWith(readWxr, wxr(items))).entries

const pathsOf = async (...items: WxrItem[]): Promise<unknown[]> => (await read(...items)).map(({ path }) => path)

const at = new Date('2019-04-25T12:30:00Z')
const time = { at, timeZone: 'Europe/Paris', defaults: [] }

test.each<[WxrItem, unknown]>([
  [
    { date: '2019-04-25 08:30:00', dateGmt: '2019-04-25 12:30:00' },
    { to: 'published', time },
  ],
  [{ modifiedGmt: '2020-01-01 00:00:00' }, { to: 'published', time, updatedAt: new Date('2020-01-01T00:00:00Z') }],
  [{ modifiedGmt: '2018-01-01 00:00:00' }, { to: 'published', time }],
  [
    { date: '2019-04-25 14:30:00', dateGmt: NO_DATE },
    { to: 'published', time: { ...time, defaults: ['Zone Europe/Paris'] } },
  ],
  [{ status: 'future' }, { to: 'scheduled', time }],
  [{ status: 'draft', date: NO_DATE }, { to: 'draft' }],
  [{ status: 'pending' }, { to: 'draft', reason: 'Its status in WordPress is “pending”.' }],
  [{ status: 'in-progress' }, { to: 'draft', reason: 'Its status in WordPress is “in-progress”.' }],
  [{ status: 'private' }, { to: 'draft', reason: 'It is private in WordPress.', publishedAt: at }],
  [{ password: 'open' }, { to: 'draft', reason: 'It has a password in WordPress.', publishedAt: at }],
  [
    { password: 'open', status: 'future' },
    { to: 'draft', reason: 'It has a password in WordPress.', time },
  ],
  [
    { meta: { _jetpack_newsletter_access: 'paid_subscribers' } },
    { to: 'draft', reason: 'It is for subscribers only in WordPress.', publishedAt: at },
  ],
])('a post with %j has its standing and its date', async (item, intent) => {
  expect(pageOf((await read(item))[0]).intent).toEqual(intent)
})

test('a published or scheduled post without a real date is an error, and the trash brings no page', async () => {
  const entries = await read(
    { date: NO_DATE },
    { status: 'future', date: 'soon' },
    { date: '2019-02-30 10:00:00' },
    { status: 'trash' },
    { status: 'auto-draft' },
  )
  expect(entries.map(({ kind }) => kind)).toEqual(['error', 'error', 'error', 'textless', 'textless'])
  expect(entries[1]).toMatchObject({ row: 2, reason: expect.stringContaining('“soon”') as string })
})

test('a post brings its author, excerpt, images and terms, and never its password', async () => {
  const image = (id: number, parent = 0): WxrItem => ({
    id,
    parent,
    type: 'attachment',
    attachmentUrl: `https://old.example/${id}.png`,
  })
  const post = {
    title: 'A <em>new</em>\n&#8220;day&#8221; &lt;b&gt;',
    body: '[gallery][gallery ids="9,8"]<img src="/up/a.png">',
    excerpt: '<p>Short &amp; sweet</p><p>Two</p>',
    password: 'open sesame',
    categories: ['R&amp;D'],
    tags: ['a', 'b'],
    meta: { _thumbnail_id: '8' },
    extra: '<wp:comment><wp:comment_content>Hello</wp:comment_content></wp:comment>',
  }
  const { entries, warnings } = await readWith(
    readWxr,
    wxr([post, image(7, 1), image(8), image(9), { type: 'nav_menu_item' }]),
  )

  expect(entries).toHaveLength(1)
  expect(await loadText(entries[0])).toEqual({
    byline: 'Editor',
    leadImage: 'https://old.example/8.png',
    locales: {
      en: {
        title: 'A new “day” <b>',
        summary: 'Short & sweet Two',
        body: ['7', '9', '8', 'up/a'].map((name) => `![](https://old.example/${name}.png)`).join('\n\n'),
        fields: { categories: ['R&D'], tags: ['a', 'b'] },
      },
    },
  })
  expect(JSON.stringify(entries)).not.toContain('sesame')
  expect(warnings).toEqual(['Left out: 3 attachments, 1 comment, 1 menu item.', expect.stringContaining('old site')])
})

test('a synced pattern is filled in, and a block that stores nothing is noted', async () => {
  const [entry] = await read(
    { body: '<!-- wp:block {"ref":2} /--><!-- wp:latest-posts /-->' },
    { type: 'wp_block', body: '<p>Shared</p>' },
  )
  expect(await loadText(entry)).toMatchObject({
    locales: { en: { body: 'Shared' } },
    notes: ['These blocks have no content in the export, and were left out: latest-posts.'],
  })
})

test('a missing title or slug is supplied, and the row says so', async () => {
  expect(await read({ title: '', slug: '' }, { title: 'Hello, World', slug: '' })).toMatchObject([
    { title: 'Untitled', path: 'untitled', defaults: ['Title Untitled', 'Path from the title'] },
    { path: 'hello-world', defaults: ['Path from the title'] },
  ])
})

test('slugs are decoded, also when cut short, and mended', async () => {
  const slugs = ['%ce%b1%ce%b2', '%ce%b3%ce', '%ce%b4%c', 'a%20b?', '../up', '__proto__']
  expect(await pathsOf(...slugs.map((slug) => ({ slug })))).toEqual(['αβ', 'γ', 'δ', 'a-b', 'up', '__proto__'])
})

test('pages nest under their parents, even where parents form a loop', async () => {
  const page = (id: number, slug: string, parent: number): WxrItem => ({ type: 'page', id, slug, parent })
  expect(
    await pathsOf(
      page(3, 'c', 2),
      page(2, 'b', 1),
      page(1, 'a', 0),
      page(1, 'z', 99),
      page(4, 'x', 5),
      page(5, 'y', 4),
    ),
  ).toEqual(['a/b/c', 'a/b', 'a', 'z', 'y/x', 'y'])
})

test('a shared path goes to the published post that names it, and a repeat is skipped', async () => {
  const entries = await read(
    { title: 'News', slug: '', status: 'draft' },
    { slug: 'news', status: 'draft' },
    { id: 9, slug: 'news' },
    { slug: 'news-2' },
    { id: 9, slug: 'news' },
  )
  expect(entries.map(({ path }) => path)).toEqual(['news-4', 'news-3', 'news', 'news-2', null])
  expect(entries[4]).toMatchObject({ kind: 'skipped', reason: 'It repeats row 3.' })
})

test("an oversized post is its own row's error", async () => {
  const [large, small] = await read({ body: 'a'.repeat(2 ** 21 + 1) }, {})
  await expect(loadText(large)).rejects.toThrow('over 2 MB')
  expect((await loadText(small)).locales.en?.body).toBe('The text of post 2.')
})

test('the flaws of real exports are read through', async () => {
  const xml = wxr([{ title: 'TITLE', body: 'a\vb ]]> c' }]).replace('<![CDATA[TITLE]]>', 'Caf&eacute;&#11;&amp; bar')
  const { entries } = await readWith(readWxr, `\ufeff\n\n  ${xml}`)
  expect((await loadText(entries[0])).locales.en).toEqual({ title: 'Café & bar', body: 'ab ]]> c' })
})

test("a DTD's entities are not expanded", async () => {
  const xml = wxr([{ title: 'TITLE' }])
    .replace('<rss', '<!DOCTYPE rss [<!ENTITY inner "expanded"><!ENTITY outer SYSTEM "absent.txt">]><rss')
    .replace('<![CDATA[TITLE]]>', '&inner; &outer; &constructor;')
  expect((await readWith(readWxr, xml)).entries[0]?.title).toBe('&inner; &outer; &constructor;')
})

test.each([
  ['is cut off', wxr([{}, {}]).slice(0, -200)],
  ['is XML, but not a WordPress export', '<feed></feed>'],
  ['is an RSS feed', '<rss><channel><item><title>A</title></item></channel></rss>'],
  ['is not well-formed XML at line 3', '\n<rss>\n<a></b></rss>'],
  ['is nested more deeply', `<rss>${'<a>'.repeat(1_000)}`],
  ['is empty', ' '],
])('a file that %s is refused', async (cause, xml) => {
  await expect(readWith(readWxr, xml)).rejects.toThrow(cause)
})
