import { expect, test } from 'vitest'
import { readMigrations } from '@/lib/platform/db/migrate'
import { useDesk } from '@/test/rules'

const desk = useDesk()

test('a version keeps the links that readers get, and the migration finds the same in one that is stored', async () => {
  const site = `/site/${desk.slug}`
  const linked: Record<string, string> = {
    '[a](sibling) [again](./sibling#part "Title")': `${site}/news/guides/sibling`,
    '[a](../../docs/up/)': `${site}/docs/up`,
    [`[a](<${site}/news/rooted?locale=de#top>)`]: `${site}/news/rooted`,
    [`[a](${site}/gone/collection)`]: `${site}/gone/collection`,
    [`See https://Desk.example${site}/news/bare.`]: `//desk.example${site}/news/bare`,
    '<http://example.com/blog/news/auto>': '//example.com/blog/news/auto',
    '[a][Name]\n\n[name]: /news/referred': '/news/referred',
    '<p><a title="A" href="/news/html">a</a></p>': '/news/html',
    '[a](/news/gr%C3%BC%C3%9Fe) [b](/news/gru\u0308ße)': '/news/grüße',
    '- A list\n\n    [a](/news/in-list)': '/news/in-list',
    '| A |\n| - |\n| [a](/news/in-table) |': '/news/in-table',
    '[![a](/news/a.png)](/news/around-image)': '/news/around-image',
  }
  const unlinked = [
    '`[a](/news/code)`',
    '```md\n[a](/news/fenced)\n```',
    '~~~\n[a](/news/tildes)\n~~~',
    'Code:\n\n    [a](/news/indented)',
    '<!-- [a](/news/comment) -->',
    '[unused]: https://example.com/news/unused',
    '<img src="https://example.com/news/a.png">',
    `[a](#top) [b](?locale=de) [c](start) [d](${site}/news) [e](${site}/feed.xml) [f](mailto:a@example.com/news/a)`,
    `[a](https://example.com/shop) [b](/news/%FF) [c](/news/%00) [d](/news/${'long'.repeat(700)})`,
  ]
  const locales = {
    en: { title: 'Links', body: [...unlinked, ...Object.keys(linked)].join('\n\n') },
    de: { title: 'Verweise', body: '[a](sibling)\r\n\r\n[b](/news/german)' },
  }
  await desk.draft({ path: 'guides/start', locales })
  const stored = async () => (await desk.db.client.pageLink.findMany()).map(({ address }) => address).sort()
  const expected = [...Object.values(linked), '/news/german'].sort()
  expect(await stored()).toEqual(expected)

  const { statements } = readMigrations().find(({ name }) => name === '0018_page_links')!
  await desk.db.client.$executeRawUnsafe(`DROP TABLE page_links; ${statements}`)
  expect(await stored()).toEqual(expected)
})
