import { expect, test } from 'vitest'
import type { Entry } from '@/lib/transfer/import/entry'
import { loadText, pageOf, readWith } from '@/test/blog'
import type { Row } from './parse-export'
import { readGhost } from './read-ghost'

const at = new Date('2019-04-25T12:30:00Z')
const time = { at, timeZone: 'Europe/Paris', defaults: [] }

const POST = {
  id: 'p',
  title: 'A <b> tag',
  slug: 'a',
  status: 'published',
  visibility: 'public',
  html: '<p>Text</p>',
  published_at: at,
}

function ghost(post: Row, tables: Record<string, Row[]> = {}): string {
  return JSON.stringify({ db: [{ meta: { version: '6.0.0' }, data: { posts: [{ ...POST, ...post }], ...tables } }] })
}

const read = async (json: string): Promise<Entry | undefined> => (await readWith(readGhost, json)).entries[0]

const gated = (nonMember: boolean): string =>
  `<!--kg-gated-block:begin nonMember:${nonMember} memberSegment:"status:free" --><p>A</p><!--kg-gated-block:end-->`

test.each<[Row, unknown]>([
  [{}, { to: 'published', time }],
  [{ published_at: '2019-04-25 12:30:00' }, { to: 'published', time }],
  [
    { published_at: at.getTime(), visibility: undefined },
    { to: 'published', time },
  ],
  [{ updated_at: '2020-01-01T00:00:00.000Z' }, { to: 'published', time, updatedAt: new Date('2020-01-01T00:00:00Z') }],
  [{ html: gated(true) }, { to: 'published', time }],
  [{ status: 'scheduled' }, { to: 'scheduled', time }],
  [{ status: 'draft' }, { to: 'draft' }],
])('a post with %j has its standing and its date', async (post, intent) => {
  expect(pageOf(await read(ghost(post))).intent).toEqual(intent)
})

test.each([
  ['for members only', ghost({ visibility: 'members' })],
  ['paying or chosen members', ghost({ visibility: 'tiers', status: 'scheduled' })],
  ['email only', ghost({ status: 'sent' })],
  ['email only', ghost({ status: 'scheduled' }, { posts_meta: [{ post_id: 'p', email_only: 1 }] })],
  ['Its status', ghost({ status: 'live' })],
  ['Part of it', ghost({ html: gated(false) })],
  ['#hidden', ghost({}, { tags: [{ id: 't', name: '#hidden' }], posts_tags: [{ post_id: 'p', tag_id: 't' }] })],
  ['site is private', ghost({}, { settings: [{ key: 'is_private', value: 'true' }] })],
])('a post stays a draft with the reason "%s"', async (reason, json) => {
  expect(pageOf(await read(json)).intent).toMatchObject({
    to: 'draft',
    reason: expect.stringContaining(reason) as string,
  })
})

test.each([null, 'soon', 1556195400])('a published post dated %j is an error', async (date) => {
  expect(await read(ghost({ published_at: date }))).toMatchObject({ kind: 'error', path: 'a' })
})

test('a post brings its authors, public tags, excerpt and image', async () => {
  const json = ghost(
    { custom_excerpt: 'a < b', feature_image: '__GHOST_URL__/a.png', html: '<a href="__GHOST_URL__/b/">B</a>' },
    {
      users: [
        { id: 1, name: 'Editor' },
        { id: 2, name: 'Writer' },
      ],
      posts_authors: [
        { post_id: 'p', author_id: 1, sort_order: 1 },
        { post_id: 'p', author_id: 2, sort_order: 0 },
      ],
      tags: [
        { id: 1, name: 'News' },
        { id: 2, name: '#hidden', visibility: 'internal' },
      ],
      posts_tags: [
        { post_id: 'p', tag_id: 1 },
        { post_id: 'p', tag_id: 2 },
      ],
    },
  )
  const placed = await readWith(readGhost, json, { siteUrl: 'https://old.example/blog/' })
  expect(await loadText(placed.entries[0])).toEqual({
    byline: 'Writer, Editor',
    leadImage: 'https://old.example/blog/a.png',
    locales: {
      en: {
        title: 'A <b> tag',
        summary: 'a < b',
        body: '[B](https://old.example/blog/b/)',
        fields: { tags: ['News'] },
      },
    },
  })

  const unplaced = await readWith(readGhost, json)
  expect(unplaced.warnings).toEqual([expect.stringContaining("old site's address")])
  expect(await loadText(unplaced.entries[0])).toMatchObject({
    leadImage: '/a.png',
    locales: { en: { body: '[B](/b/)' } },
  })
})

test('an early export reads without its wrapper', async () => {
  const data = { posts: [{ ...POST, author_id: 1, image: '/a.png' }], users: [{ id: 1, name: 'Editor' }] }
  const { entries } = await readWith(readGhost, JSON.stringify({ data }), { siteUrl: 'https://old.example' })
  expect(await loadText(entries[0])).toMatchObject({ byline: 'Editor', leadImage: 'https://old.example/a.png' })
})

const div = (name: string, html: string): string => `<div class="kg-${name}">${html}</div>`

test.each([
  [
    div(
      'bookmark-card',
      `<a href="/a">${div('bookmark-title', 'A')}${div('bookmark-description', 'B')}<img src="/icon.png"></a>`,
    ),
    '> [A](/a)\\\n> B',
  ],
  [div('callout-card', div('callout-emoji', '💡') + div('callout-text', 'A <b>b</b>')), '> 💡 A **b**'],
  [
    div(
      'toggle-card',
      `<h4 class="kg-toggle-heading-text">A</h4><button></button>${div('toggle-content', '<p>B</p>')}`,
    ),
    '<details>\n\n<summary>A</summary>\n\nB\n\n</details>',
  ],
  [div('button-card', '<a href="/a" class="kg-btn">A</a>'), '[A](/a)'],
  [
    div('gallery-card', div('gallery-image', '<img src="/a.png">') + div('gallery-image', '<img src="/b.png">')),
    '![](/a.png)\n\n![](/b.png)',
  ],
  [
    div('file-card', `<a href="/a.pdf">${div('file-card-title', '')}${div('file-card-filename', 'a.pdf')}</a>`),
    '[a.pdf](/a.pdf)',
  ],
  [
    div('audio-card', `<audio src="/a.mp3"></audio>${div('audio-title', 'A')}${div('audio-player', '0:00')}`),
    '<figure>\n\n<audio src="/a.mp3" controls></audio>\n\n<figcaption>A</figcaption>\n\n</figure>',
  ],
  [
    `<figure class="kg-video-card" data-kg-thumbnail="/a.png"><video src="/a.mp4" poster="/spacer.png"></video>${div('video-player', '0:00')}</figure>`,
    '<video src="/a.mp4" poster="/a.png" controls></video>',
  ],
  [div('signup-card', '<h2>Sign up</h2><form><input></form>'), ''],
])('the card %s reads without its chrome', async (html, body) => {
  expect((await loadText(await read(ghost({ html })))).locales.en?.body).toBe(body)
})

const lexical = (children: Row[]): string =>
  JSON.stringify({ root: { type: 'root', children: [{ type: 'paragraph', children }] } })
const mobiledoc = (text: string, cards: unknown[] = []): string =>
  JSON.stringify({ version: '0.3.1', ghostVersion: '4.0', cards, sections: [[1, 'p', [[0, [], 0, text]]]] })

test.each<[Row, string]>([
  [{ lexical: lexical([{ type: 'extended-text', text: 'A' }]) }, 'error'],
  [{ mobiledoc: mobiledoc('A') }, 'error'],
  [{ mobiledoc: mobiledoc('', [['html', { html: '<p>A</p>' }]]) }, 'error'],
  [{ lexical: lexical([]) }, 'page'],
  [{ mobiledoc: mobiledoc('', [['card-markdown', { cardName: 'card-markdown', markdown: '' }]]) }, 'page'],
])('a post without HTML is an error unless it is empty: %j', async (post, kind) => {
  expect((await read(ghost({ ...post, html: null })))?.kind).toBe(kind)
})

test.each([
  ['is not a Ghost export', '{"name":"a"}'],
  ['is not a Ghost export', '[1, 2]'],
  ['is cut off', ghost({}).slice(0, -20)],
  ['is not valid JSON', '{"db": nope}'],
  ['is nested more deeply', '['.repeat(1_000)],
])('a file that %s is refused', async (cause, json) => {
  await expect(readWith(readGhost, json)).rejects.toThrow(cause)
})
