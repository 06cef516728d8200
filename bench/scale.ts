import { withConnection } from '@/lib/platform/db/connection'
import { DAY_MS } from '@/lib/platform/time/wall-time'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp } from './app'
import { fillDesk, type DeskSize } from './fill-desk'
import { count, ms, percentile, timed, type Report } from './report'
import { signIn } from './sign-in'
import { withStage } from './stage'

const FULL: DeskSize = { documents: 100_000, schedules: 20_000, auditRows: 1_000_000 }
const TENTH: DeskSize = { documents: 10_000, schedules: 2_000, auditRows: 100_000 }
const WARM_UPS = 10
const REQUESTS = 60
const ADMIN_MS = 200
const PUBLIC_MS = 20

interface Screen {
  name: string
  /** A different page for each request, where there are many. */
  path: (turn: number) => string
  limitMs: number
}

interface Cost {
  p95: number
  queries: number
  kilobytes: number
}

function screensOf(ids: string[], actorId: string): Screen[] {
  const admin = {
    Documents: 'documents',
    'Documents in a collection, by status': 'documents?collection=news&status=draft',
    'Documents that are live': 'documents?status=live',
    'Documents in a set': 'documents?set=Set+7',
    'Search with many matches': 'documents?q=report+version',
    'Search with one match': 'documents?q=page-9999+report+9999,',
    Editor: `documents/${ids[0]}`,
    Queue: 'queue',
    'Queue, all, searched': 'queue?tab=all&q=report+12',
    Deploy: 'deployments',
    Calendar: 'calendar',
    'Calendar, week': 'calendar?view=week',
    'Calendar, agenda': 'calendar?view=agenda',
    Audit: 'audit',
    'Audit by action': 'audit?action=schedule.suspended',
    'Audit by person': `audit?person=${actorId}`,
    'Audit by document': `audit?document=${ids[0]}`,
    'Audit by person and a rare action': `audit?person=${actorId}&action=collection.created`,
    'Audit by days': 'audit?from=2001-01-01&to=2999-01-01',
    Settings: 'settings/collections',
  }
  // In 100 days every schedule has gone out, which is the most that a preview has to work out.
  const preview = `/preview/large/${new Date(Date.now() + 100 * DAY_MS).toISOString()}`
  return [
    ...Object.entries(admin).map(([name, path]) => ({ name, path: () => `/w/large/${path}`, limitMs: ADMIN_MS })),
    { name: 'Preview, index', path: () => preview, limitMs: ADMIN_MS },
    { name: 'Preview, page', path: (turn) => `${preview}/news/page-${turn * 97}`, limitMs: ADMIN_MS },
    { name: 'Public page', path: (turn) => `/site/large/news/page-${turn * 97}`, limitMs: PUBLIC_MS },
    { name: 'Public index', path: () => '/site/large', limitMs: PUBLIC_MS },
    {
      name: 'Content API, one page',
      path: (turn) => `/api/v1/content/large/news/page-${turn * 89}`,
      limitMs: PUBLIC_MS,
    },
  ]
}

/** Each screen as a signed-in browser asks for it, in a large workspace and in one a tenth of its size. */
export async function scale(server: PostgresServer, report: Report): Promise<void> {
  const [tenth, full] = [await measure(server, TENTH), await measure(server, FULL)]
  full.forEach(({ name, limitMs, ...large }, index) => {
    const small = tenth[index] ?? large
    const met = Math.max(large.p95, small.p95) <= limitMs && large.queries <= small.queries && large.kilobytes < 400
    const both = (show: (cost: Cost) => string): string => `${show(large)} (${show(small)})`
    const parts = [
      both(({ p95 }) => ms(p95)),
      `${both(({ queries }) => count(queries))} queries`,
      `${count(large.kilobytes)} kB`,
    ]
    report({ work: name, measured: parts.join(', '), target: { text: ms(limitMs), met } })
  })
}

async function measure(server: PostgresServer, size: DeskSize): Promise<(Screen & Cost)[]> {
  const costs: (Screen & Cost)[] = []
  await withStage(server, async (stage) => {
    const { ctx, ids } = await fillDesk(stage, size)
    const countQueries = await queryCounter(stage.databaseUrl)
    await withApp({ DATABASE_URL: stage.databaseUrl, PRESSTIME_TICKER: 'off' }, async ({ url }) => {
      const cookie = await signIn(url)
      for (const screen of screensOf(ids, ctx.actor.id)) {
        let [turn, bytes] = [0, 0]
        const load = async (): Promise<void> => {
          const response = await fetch(url + screen.path(turn++), { headers: { cookie }, redirect: 'manual' })
          if (response.status !== 200) throw new Error(`${screen.name} answered ${response.status}.`)
          if (screen.limitMs === PUBLIC_MS && !response.headers.has('etag'))
            throw new Error(`${screen.name} has no ETag.`)
          bytes = Math.max(bytes, (await response.arrayBuffer()).byteLength)
        }
        const times: number[] = []
        while (times.length < WARM_UPS + REQUESTS) times.push(await timed(load))
        // The server also looks for coming slots, once a second.
        const queries = Math.min(await countQueries(load), await countQueries(load), await countQueries(load))
        costs.push({ ...screen, p95: percentile(times.slice(WARM_UPS), 0.95), queries, kilobytes: bytes / 1000 })
      }
    })
  })
  return costs
}

/** Counts the statements that PostgreSQL runs during some work, on the connections that open from now on. */
async function queryCounter(databaseUrl: string): Promise<(work: () => Promise<void>) => Promise<number>> {
  const database = new URL(databaseUrl).pathname.slice(1)
  await withConnection(databaseUrl, (client) =>
    client.query(
      `CREATE EXTENSION pg_stat_statements; ALTER DATABASE ${database} SET pg_stat_statements.track = 'top'`,
    ),
  )
  return (work) =>
    withConnection(databaseUrl, async (client) => {
      await client.query(`SET pg_stat_statements.track = 'none'; SELECT pg_stat_statements_reset()`)
      await work()
      const { rows } = await client.query<{ calls: number }>('SELECT sum(calls)::int AS calls FROM pg_stat_statements')
      return rows[0]?.calls ?? 0
    })
}
