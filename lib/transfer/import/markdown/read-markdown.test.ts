import { describe, expect, test } from 'vitest'
import { fileOf, post, zipOf } from '@/test/import'
import { PNG } from '@/test/png'
import type { PageEntry, ReadOptions } from '../entry'
import { readSource } from '../read-source'

const SETTING: ReadOptions = {
  collection: 'news',
  timeZone: 'Europe/Paris',
  locales: ['en', 'de'],
  now: new Date('2027-01-01Z'),
}
const store = async ({ name }: { name: string }) => `/site/_images/(${name})`

async function read(files: Record<string, string | Buffer>, setting: Partial<ReadOptions> = {}) {
  const { entries } = await readSource(await zipOf(files), { ...SETTING, ...setting })
  return Promise.all(
    entries.map(async (entry) => {
      if (entry.kind !== 'page') return entry as never
      const { intent, takedown } = entry
      const times = { at: intent.time?.at.toISOString(), until: takedown?.at.toISOString() }
      return { ...entry, to: intent.to, ...times, ...(await entry.load(store)) }
    }),
  )
}
const one = async (text: string, name = 'a.md', setting = {}) => (await read({ [name]: text }, setting))[0]!

describe('front matter', () => {
  test("Hugo's YAML and TOML give the same page, with unknown keys as fields", async () => {
    const yaml = post(
      'title: Spring\npublishDate: 2027-04-25T14:30:00\nExpiryDate: 2027-05-01T00:00:00-04:00\ndraft: false\n' +
        'description: Short.\nauthor: Desk\ntags: [a, b]\nparams:\n  weight: 2',
    )
    const toml =
      '+++\ntitle = "Spring"\npublishDate = 2027-04-25T14:30:00\nExpiryDate = 2027-05-01T00:00:00-04:00\ndraft = false\n' +
      'description = "Short."\nauthor = "Desk"\ntags = ["a", "b"]\n[params]\nweight = 2\n+++\nText.'
    const en = {
      title: 'Spring',
      summary: 'Short.',
      body: 'Text.',
      fields: { tags: ['a', 'b'], params: { weight: 2 } },
    }
    for (const text of [yaml, toml, `\ufeff${yaml.replaceAll('\n', '\r\n')}`, `\n${yaml.replaceAll('\n', '\r')}`]) {
      const page = await one(text)
      expect(page).toMatchObject({ at: '2027-04-25T12:30:00.000Z', until: '2027-05-01T04:00:00.000Z', byline: 'Desk' })
      expect(page.locales).toEqual({ en })
    }
  })

  test.each([
    ['date: 2019-04-25', '2019-04-24T22:00:00.000Z'],
    ['date: 2019-04-25 14:30:00 +0900', '2019-04-25T05:30:00.000Z'],
    ["pubDate: 'Jul 08 2022'", '2022-07-07T22:00:00.000Z'],
    ['published: 2019-04-25T10:00:00Z', '2019-04-25T10:00:00.000Z'],
    ['date: 2019-01-01T00:00Z\npublishDate: 2030-01-01T00:00Z', '2030-01-01T00:00:00.000Z'],
    ['date: 2030-01-01T00:00Z\npublishDate: 2019-01-01T00:00Z', '2030-01-01T00:00:00.000Z'],
  ])('%j is %s', async (keys, at) => expect(await one(post(keys))).toMatchObject({ to: 'published', at }))

  test("a Jekyll name gives the date and the slug, and the front matter's date outranks it", async () => {
    const page = { path: 'first-post', title: 'First post', at: '2021-09-01T07:00:00.000Z' }
    expect(await one(post('layout: post'), '2021-9-1-first-post.md', { defaultTime: '09:00' })).toMatchObject(page)
    expect(await one(post('date: 2022-01-01T00:00Z'), '2021-09-01-a.md')).toMatchObject({
      at: '2022-01-01T00:00:00.000Z',
    })
  })

  test.each([
    ...[
      'draft: true',
      'Draft: "yes"',
      'isDraft: true',
      'Draft: true\ndraft: false',
      'published: false',
      'published: no',
    ],
    ...['publish: false', 'publish: later', 'public: false', 'permalink: false', 'dg-publish: false'],
    ...['unlisted: true', 'hidden: true', 'hide: true', 'private: true', 'members_only: true', 'password: x'],
    ...['status: Draft', 'status: unlisted', 'status: with legal', 'visibility: members', 'audience: only_paid'],
    ...['state: draft', 'stage: In review', 'state: private'],
    ...['headless: true', 'build: {render: never}', '_build: {list: never}', 'eleventyExcludeFromCollections: true'],
    ...['robots: noindex', 'sitemap: {disable: true}', 'params: {private: true}'],
  ])('%j keeps a page a draft, with the reason', async (key) => {
    const { intent } = await one(post(`date: 2019-01-01T00:00Z\n${key}`))
    expect(intent).toMatchObject({ to: 'draft', reason: expect.any(String) })
  })

  test('a hidden page keeps its date for when it is published, and a draft does not', async () => {
    expect((await one(post('date: 2019-01-01T00:00Z\nunlisted: true'))).intent).toMatchObject({
      publishedAt: new Date('2019-01-01'),
    })
    expect((await one(post('date: 2019-01-01T00:00Z\ndraft: true'))).intent).toMatchObject({ publishedAt: undefined })
  })

  test.each([
    ...[
      'hidden: false',
      'unlisted:',
      'publish: true',
      'status: Published',
      'visibility: public',
      'audience: developers',
    ],
    ...[
      'hide: [toc]',
      'state: Texas',
      'hideToc: true',
      'share: false',
      'comments: false',
      'live: https://example.com',
      'build: {list: always}',
    ],
  ])('%j does not', async (key) =>
    expect(await one(post(`date: 2019-01-01\n${key}`))).toMatchObject({ to: 'published' }),
  )

  test.each([
    '{\n  "title": "A } \\" b",\n  "draft": true\n}\nText.',
    '---json\n{"title": "A } \\" b", "draft": true}\n---\nText.',
    `---toml\ntitle = 'A } " b'\ndraft = true\n---\nText.`,
  ])('%j is front matter too', async (text) => {
    const page = { to: 'draft', locales: { en: { title: 'A } " b', body: 'Text.' } } }
    expect(await one(text, '2019-01-01-a.md')).toMatchObject(page)
  })

  test.each([
    'Title: A\nStatus: draft\n\nText.',
    '---js\n{ draft: true }\n---\nText.',
    '<!-- Licence -->\n---\ndraft: true\n---\nText.',
    post('title: A', '{% comment %}Off the record.{% endcomment %}'),
  ])('%j is a draft, whatever the date in its name', async (text) =>
    expect(await one(text, '2019-01-01-a.md')).toMatchObject({ to: 'draft' }),
  )

  test("a page's password is not kept, since fields are public", async () => {
    expect(JSON.stringify((await one(post('Password: sesame\nparams: {password: sesame}'))).locales)).not.toContain(
      'sesame',
    )
  })

  test.each(['title: T', 'date:', 'date: 0001-01-01T00:00:00Z'])(
    'with %j a page has no date, and is a draft',
    async (keys) => expect(await one(post(keys))).toMatchObject({ to: 'draft', at: undefined }),
  )

  test.each([
    [post('date: soon'), /^date: .*soon/],
    [post('date: 2027-02-30'), /^date: .*not a real date/],
    [post('date: 2027-03-28 02:30'), /does not exist in Europe\/Paris/],
    [post('date: 2019-01-01\nexpiryDate: [1]'), /^expiryDate: /],
    [post('draft: maybe'), /^draft: Write true or false/],
    [post('title: a: b'), /not valid YAML/],
    [post('- a'), /keys and values/],
    [post('a: &a [*a]'), /not valid YAML/],
    ['+++\ntitle =\n+++\n', /not valid TOML/],
    ['---\ntitle: T\nText.', /never closed/],
    [Buffer.from(post('title: Café'), 'latin1') as never, /not UTF-8/],
  ])('%j is an error', async (text, cause) =>
    expect(await one(text)).toMatchObject({ kind: 'error', reason: expect.stringMatching(cause) }),
  )

  test('text stays text, and what does not fit a known key stays a field', async () => {
    const page = await one(
      post('title: 1.10\nslug: 007\nauthor: [A, B]\nconstructor: x\nreviewed: 2019-01-01', '---\nText.'),
    )
    expect(page).toMatchObject({ title: '1.10', path: '007', byline: undefined })
    expect(page.locales.en).toMatchObject({
      body: '---\nText.',
      fields: { author: ['A', 'B'], constructor: 'x', reviewed: '2019-01-01' },
    })
  })

  test('a file with none is a draft, named by its first heading', async () => {
    const { entries } = await readSource(fileOf('My Notes.md', '# Notes\n\nText.'), SETTING)
    expect(entries).toMatchObject([{ title: 'Notes', path: 'my-notes', intent: { to: 'draft' } }])
    expect((await (entries[0] as PageEntry).load(store)).locales.en!.body).toBe('Text.')
  })

  test('a comment in that heading stays out of the title', async () => {
    const { entries } = await readSource(fileOf('a.md', '# Notes <!-- off\nthe record -->\n\nText.'), SETTING)
    const { locales } = await (entries[0] as PageEntry).load(store)
    expect(locales.en).toMatchObject({ title: 'Notes', body: '<!-- off\nthe record -->\n\nText.' })
  })
})

describe('a whole site', () => {
  const dated = (keys = '') => post(`date: 2019-01-01\n${keys}`)
  const summary = async (files: Record<string, string>) =>
    (await read(files)).map(({ kind, to, path, file }) => (kind === 'page' ? `${to} ${path}` : `${kind} ${file}`))

  test("Hugo's pages are those under content, by their folders", async () => {
    const files = {
      'site/README.md': '# Site',
      'site/archetypes/default.md': post('date: {{ .Date }}'),
      'site/content/guides/_index.md': post('title: Guides', ''),
      'site/content/guides/install.md': dated(),
      'site/content/guides/old.md': dated('slug: new'),
      'site/content/news/own.md': dated('url: /news/2019/own.html'),
      'site/content/posts/bundle/index.md': dated(),
      'site/content/secret/_index.md': post('cascade:\n  draft: true', ''),
      'site/content/secret/deep/plan.md': dated(),
      'site/node_modules/x/readme.md': '# X',
      'site/themes/t/exampleSite/content/demo.md': dated(),
    }
    expect(await summary(files)).toEqual([
      'skipped site/README.md',
      'skipped site/archetypes/default.md',
      'skipped site/content/guides/_index.md',
      'published guides/install',
      'published guides/new',
      'published 2019/own',
      'published bundle',
      'skipped site/content/secret/_index.md',
      'draft secret/deep/plan',
      'skipped site/themes/t/exampleSite/content/demo.md',
    ])
  })

  test("Jekyll's posts, drafts and pages, and Astro's collections", async () => {
    const jekyll = {
      '_drafts/idea.md': dated(),
      '_posts/2019/2019-01-01-a.md': post(''),
      '_site/b.md': '',
      'about.md': post(''),
    }
    expect(await summary(jekyll)).toEqual(['draft idea', 'published a', 'draft about'])
    const astro = { 'x/src/content/blog/_wip.md': dated(), 'x/src/content/blog/first.mdx': dated() }
    expect(await summary(astro)).toEqual(['draft wip', 'published first'])
  })

  test.each([
    ['a cascade', { 'content/a/_index.md': post('cascade:\n  - build: {list: never}', '') }, 'content/a/z.md'],
    ['a draft section', { 'content/a/_index.md': post('draft: true', '') }, 'content/a/z.md'],
    ['a section that cannot be read', { 'content/a/_index.md': post('a: b: c') }, 'content/a/z.md'],
    ['a bundle', { 'content/_index.md': '', 'content/a/index.md': dated() }, 'content/a/z.md'],
    ['a folder that Jekyll leaves out', { '_posts/2019-01-01-a.md': dated() }, '_private/z.md'],
    ['a name that Jekyll leaves out', { '_posts/2019-01-01-a.md': dated() }, '_posts/z.md'],
    ['notes that ask to be published', { 'a.md': dated('publish: true') }, 'z.md'],
  ])('a page that is hidden by %s stays a draft', async (_, others, name) => {
    expect((await read({ ...others, [name]: dated() })).find(({ file }) => file === name)).toMatchObject({
      to: 'draft',
    })
  })

  test('a translation in a hidden section does not go out with its page', async () => {
    const hidden = { 'content/de/_index.md': post('cascade: {draft: true}', ''), 'content/de/a.md': dated() }
    const pages = await read({ ...hidden, 'content/en/a.md': dated() })
    expect(Object.keys(pages.at(-1)!.locales)).toEqual(['en'])
  })

  test("the parts of Hugo's draft bundle, and what Astro leaves out by its folder, stay drafts", async () => {
    const hugo = { 'x/content/a/index.md': dated('draft: true'), 'x/content/a/notes.md': dated() }
    expect(await summary(hugo)).toEqual(['draft a', 'draft a/notes'])
    const astro = {
      'x/src/content/_wip/b.md': dated(),
      'x/src/content/c/d.md': dated(),
      'x/src/content/c/index.md': dated('draft: true'),
    }
    expect(await summary(astro)).toEqual(['draft _wip/b', 'published c/d', 'draft c'])
  })

  test("a page's own folder, given alone, names it", async () => {
    expect(await summary({ 'spring/index.md': dated() })).toEqual(['published spring'])
  })

  test('translations join their page, unless they are not ready or the workspace lacks their locale', async () => {
    const files = { 'a.md': dated('title: One'), 'a.de.md': dated('title: Eins'), 'a.fr.md': dated() }
    const pages = await read({ ...files, 'b.md': dated(), 'b.de.md': dated('draft: true') })
    expect(pages).toMatchObject([
      { kind: 'skipped', reason: expect.stringContaining('no locale "fr"') },
      { path: 'a', locales: { en: { title: 'One' }, de: { title: 'Eins' } } },
      { kind: 'skipped', file: 'b.de.md' },
      { path: 'b' },
    ])
    expect(Object.keys(pages[3]!.locales)).toEqual(['en'])
  })

  test('images come along from beside the page or from the root of the site, and code is left alone', async () => {
    const body =
      '![a](near%20by.png "T") <img src="/img/b.png">\n![c]({{ site.baseurl }}/img/b.png)\n```\n![a](cover.png)\n```\n'
    const [page] = await read({
      's/content/p/index.md': post('image: cover.png', `${body}![d](gone.png) ![e](https://example.com/e.png)`),
      ...{ 's/content/p/cover.png': PNG, 's/content/p/near by.png': PNG, 's/static/img/b.png': PNG },
    })
    const [near, root] = ['/site/_images/(s/content/p/near by.png)', '/site/_images/(s/static/img/b.png)']
    expect(page!.locales.en!.body).toBe(
      `![a](${near} "T") <img src="${root}">\n![c](${root})\n\`\`\`\n![a](cover.png)\n\`\`\`\n![d](gone.png) ![e](https://example.com/e.png)`,
    )
    expect(page).toMatchObject({
      leadImage: '/site/_images/(s/content/p/cover.png)',
      notes: ['The image “gone.png” is not among the files.'],
    })
  })
})
