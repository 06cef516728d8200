import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { LIMITS } from '@/lib/platform/limits'
import { pngOfSize } from '@/test/png'
import type { PostgresServer } from '@/test/postgres-server'
import type { App } from './app'
import { calendarCsv, previewCalendar } from './calendar-csv'
import { addLiveImage, addLivePages, addWorkspace, DATABASES, withAppOn } from './live-site'
import { ms, type Report } from './report'
import { pageContent } from './stage'
import { readInCrowd } from './wrk'

const SECONDS = 9

/** When the quiet workspace's slots come, from the start of a load. */
const SLOTS_MS = [700, 4_100, 7_500]

const COMMIT_MS = { PostgreSQL: 25, embedded: 250 }
const READER_MS = 100

/** Keeps a workspace busy for about `SECONDS`. */
type Load = () => Promise<unknown>

/** One workspace's slots and readers, while another is under each kind of load. */
export async function loads(server: PostgresServer, report: Report): Promise<void> {
  for (const database of DATABASES) {
    await withAppOn(server, database, async (app) => {
      const api = await addWorkspace(app, 'quiet')
      await addLivePages(app, 'quiet', 50)
      const page = `${app.url}/site/quiet/news/page-7`
      await readInCrowd(page, { seconds: 1 })

      for (const [name, load] of Object.entries(await prepareLoads(app))) {
        const start = Date.now() + 2_000
        const slots = SLOTS_MS.map((after) => start + after)
        for (const slot of slots) await schedulePage(app, api, slot)
        await sleep(start - Date.now())
        const [{ p99Ms }] = await Promise.all([
          readInCrowd(page, { seconds: SECONDS, connections: 4, pauseMs: 10 }),
          load(),
        ])
        const lateMs = Math.max(...slots.map((slot) => committedAt(app, slot) - slot))
        const hasReaderTarget = database === 'PostgreSQL'
        report({
          work: `${name}, ${database}`,
          measured: `the latest of ${slots.length} commits ${ms(lateMs)} late; readers ${ms(p99Ms)} at the 99th percentile`,
          target: {
            text: ms(COMMIT_MS[database]) + (hasReaderTarget ? ` and ${ms(READER_MS)}` : ''),
            met: lateMs <= COMMIT_MS[database] && (!hasReaderTarget || p99Ms <= READER_MS),
          },
        })
      }
    })
  }
}

async function prepareLoads(app: App): Promise<Record<string, Load>> {
  const api = await addWorkspace(app, 'busy')
  await addLivePages(app, 'busy', 50)
  const image = await addLiveImage(app, api, pngOfSize(LIMITS.imageBytes))
  await addWorkspace(app, 'long')
  const text = pageContent(0, 1).locales.en?.body ?? ''
  await addLivePages(app, 'long', 42, `${text}\n\n`.repeat(195))
  const calendar = calendarCsv()

  async function readLongFeed(): Promise<void> {
    const url = `${app.url}/site/long/feed.xml`
    const first = await fetch(url)
    await first.text()
    const again = await fetch(url, { headers: { 'If-None-Match': first.headers.get('ETag') ?? '' } })
    if (again.status !== 304) throw new Error(`The long feed answered ${first.status}, and then ${again.status}.`)
  }
  function sendBatch(): Promise<unknown> {
    const locales = { en: { title: 'Long', body: `${text}\n\n`.repeat(10) } }
    const documents = Array.from({ length: 1_000 }, () => ({ collection: 'news', path: randomUUID(), locales }))
    return app.call('POST', `${api}/documents/batch`, { documents })
  }
  return {
    'No load': () => Promise.resolve(),
    '50 readers of a feed': () => readInCrowd(`${app.url}/site/busy/feed.xml`, { seconds: SECONDS, connections: 50 }),
    '10 readers of a 4 MB image': () => readInCrowd(app.url + image, { seconds: SECONDS, connections: 10 }),
    'A feed of 42 pages of 400 kB': readLongFeed,
    'Previews of a CSV of 100,000 rows': () => repeat(() => previewCalendar(app, 'busy', calendar)),
    'Batches of 20 MB': () => repeat(sendBatch),
  }
}

async function repeat(work: () => Promise<unknown>): Promise<void> {
  const end = Date.now() + Math.max(...SLOTS_MS)
  while (Date.now() < end) await work()
}

async function schedulePage({ call }: App, api: string, slot: number): Promise<void> {
  const page = { collection: 'news', ...pageContent(slot, 1) }
  const { id, versionId } = await call<{ id: string; versionId: string }>('POST', `${api}/documents`, page)
  await call('PUT', `${api}/documents/${id}/schedule`, { expectedVersionId: versionId, publishAt: new Date(slot) })
}

/** When the server logged a slot's commit, which is after the database has acknowledged it. */
function committedAt(app: App, slot: number): number {
  const line = app
    .log()
    .find(({ msg, plannedAt }) => msg === 'deployment live' && Date.parse(String(plannedAt)) === slot)
  return line ? Date.parse(String(line.time)) : Infinity
}
