import { createClient } from '@/lib/api/client/index'
import { HOUR_MS } from '@/lib/platform/time/wall-time'
import { zipFiles } from '@/lib/transfer/import/zip-files'
import type { PostgresServer } from '@/test/postgres-server'
import { wxr } from '@/test/wxr'
import { TOKEN, withApp } from './app'
import { CALENDAR_ROWS, calendarCsv, previewCalendar } from './calendar-csv'
import { count, ms, timed, within, type Report } from './report'
import { withStage } from './stage'

const POSTS = 10_000
const PARAGRAPHS = 12

interface Post {
  slug: string
  title: string
  at: Date
  state: 'published' | 'scheduled' | 'draft'
}

/** Eight in ten are published, one is scheduled and one is a draft, each at a time of its own. */
export function postsOf(size: number): Post[] {
  return Array.from({ length: size }, (_, index) => {
    const state = (['scheduled', 'draft'] as const)[index % 10] ?? 'published'
    const at = new Date(Date.UTC(state === 'scheduled' ? 2050 : 2015, 0) + index * HOUR_MS)
    return { slug: `report-${index}`, title: `Report ${index}`, at, state }
  })
}

/** About 4 KB, with a heading, a list, emphasis and links. */
function htmlOf({ title }: Post): string {
  const sentence = 'The presses ran all night, and by morning the city’s every edition was on the street. '
  const marked = `${title} is <strong>out</strong>, and <a href="https://example.com/">worth reading</a>.`
  const paragraphs = `<p>${sentence.repeat(3)}${marked}</p>\n`.repeat(PARAGRAPHS)
  return `<h2>${title}</h2>\n${paragraphs}<ul><li>One</li><li><em>Two</em></li></ul>`
}

export const FORMATS: Record<'WordPress' | 'Ghost' | 'Markdown' | 'CSV', (posts: Post[]) => File | Promise<File>> = {
  WordPress(posts) {
    const items = posts.map((post) => ({
      ...post,
      status: { published: 'publish', scheduled: 'future', draft: 'draft' }[post.state],
      dateGmt: post.at.toISOString().slice(0, 19).replace('T', ' '),
      body: htmlOf(post),
    }))
    return new File([wxr(items)], 'site.xml')
  },
  Ghost(posts) {
    const items = posts.map((post, id) => {
      const { slug, title, state: status, at } = post
      const [html, about] = [htmlOf(post), { type: 'post', visibility: 'public', published_at: at }]
      return { id: String(id), slug, title, status, ...about, html, plaintext: html, lexical: JSON.stringify({ html }) }
    })
    return new File([JSON.stringify({ db: [{ meta: { version: '5.0.0' }, data: { posts: items } }] })], 'ghost.json')
  },
  Markdown: (posts) =>
    zipFiles(
      posts.map((post) => {
        const keys = `title: ${post.title}\ndate: ${post.at.toISOString().slice(0, 19)}\ndraft: ${post.state === 'draft'}`
        return {
          path: `content/posts/${post.slug}.md`,
          blob: new Blob([`---\n${keys}\ntags: [a, b]\n---\n${htmlOf(post)}`]),
        }
      }),
    ),
  CSV(posts) {
    const rows = posts.map((post) => [
      post.title,
      post.slug,
      post.at.toISOString().slice(0, 16),
      post.state,
      htmlOf(post),
    ])
    const lines = rows.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join())
    return new File([['Title,Slug,Date,Status,Body', ...lines].join('\n')], 'calendar.csv')
  },
}

/** Each format on a server and a database of its own, sent in parts as the screen and the command line send it. */
export async function imports(server: PostgresServer, report: Report): Promise<void> {
  await calendar(server, report)
  for (const [format, fileOf] of Object.entries(FORMATS)) {
    await withStage(server, (stage) =>
      withApp({ DATABASE_URL: stage.databaseUrl }, async (app) => {
        async function timeImport(size: number): Promise<{ took: number; megabytes: number }> {
          const { workspace } = await stage.workspace(`site-${size}`)
          const client = createClient({ url: app.url, token: TOKEN, workspace: workspace.slug })
          const file = await fileOf(postsOf(size))
          const took = await timed(async () => {
            const { counts } = await client.import(file, { collection: 'news', backdate: true, dryRun: false })
            const isWhole =
              counts.published === size * 0.8 && counts.scheduled === size / 10 && counts.draft === size / 10
            if (!isWhole) throw new Error(`The import of ${format} gave ${JSON.stringify(counts)}.`)
          })
          return { took, megabytes: file.size / 2 ** 20 }
        }

        // A warm-up, without which the smaller import would bear the cost of compiling and flatter the ratio.
        await timeImport(POSTS / 20)
        const [small, large] = [await timeImport(POSTS / 10), await timeImport(POSTS)]
        const [peak, ratio] = [app.peakMegabytes(), large.took / small.took]
        const met = within(30_000, large.took).met && peak < 500 && ratio <= 12
        report({
          work: `Importing ${count(POSTS)} posts from ${format}, ${count(large.megabytes)} MB`,
          measured: `${ms(large.took)}, ${count(peak)} MB, ${ratio.toFixed(1)} times the ${ms(small.took)} for ${count(POSTS / 10)}`,
          target: { text: '30 s, 500 MB and 12 times', met },
        })
      }),
    )
  }
}

function calendar(server: PostgresServer, report: Report): Promise<void> {
  return withStage(server, (stage) =>
    withApp({ DATABASE_URL: stage.databaseUrl }, async (app) => {
      const [{ workspace }, file] = [await stage.workspace('calendar'), calendarCsv()]
      const took = await timed(() => previewCalendar(app, workspace.slug, file))
      report({
        work: `Previewing a calendar of ${count(CALENDAR_ROWS)} rows, ${count(file.size / 2 ** 20)} MB`,
        measured: `${ms(took)}, ${count(app.peakMegabytes())} MB`,
        target: within(10_000, took),
      })
    }),
  )
}
