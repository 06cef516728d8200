import { DAY_MS } from '@/lib/platform/time/wall-time'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp, type App } from './app'
import { publishSetWise } from './baselines'
import { ms, percentile, timed, within, type Report } from './report'
import { armAll, newIds, withStage, writeDrafts, type Stage } from './stage'

const ROUNDS = 3

/** Runs a scenario with the ticker off, so that only a cron call publishes. */
function withCronOnly(server: PostgresServer, work: (stage: Stage, app: App) => Promise<void>): Promise<void> {
  return withStage(server, (stage) =>
    withApp({ DATABASE_URL: stage.databaseUrl, PRESSTIME_TICKER: 'off' }, (app) => work(stage, app)),
  )
}

export async function timeSweep(app: App, expected: number): Promise<number> {
  return timed(async () => {
    const { published } = await app.call<{ published: number }>('GET', '/api/cron/sweep')
    if (published !== expected) throw new Error(`The sweep published ${published} pages, and not ${expected}.`)
  })
}

/** Bulk-schedules 10,000 pages into the past and sweeps them, in turns with the bare SQL on as many. */
export function overdue(server: PostgresServer, report: Report): Promise<void> {
  return withCronOnly(server, async (stage, app) => {
    const took = { bulk: [] as number[], sweep: [] as number[], bare: [] as number[] }
    // A server loads a route's code with its first call.
    await Promise.all([timeSweep(app, 0), app.call('GET', '/api/v1/workspaces')])
    for (let round = 0; round < ROUNDS; round += 1) {
      for (const way of ['sweep', 'bare'] as const) {
        const [ctx, ids] = [await stage.workspace(`${way}-${round}`), newIds(10_000)]
        await writeDrafts(ctx, ids, 1)
        const body = { ids, publishAt: new Date(Date.now() - DAY_MS), backdate: true, dryRun: false }
        took.bulk.push(
          await timed(() => app.call('POST', `/api/v1/workspaces/${ctx.workspace.slug}/schedules/bulk`, body)),
        )
        took[way].push(await (way === 'sweep' ? timeSweep(app, ids.length) : publishSetWise(stage.databaseUrl, ctx)))
      }
    }

    const [sweep, bare, slowestBulk] = [percentile(took.sweep, 0.5), percentile(took.bare, 0.5), Math.max(...took.bulk)]
    report({
      work: `An overdue cohort of 10,000, median of ${ROUNDS}`,
      measured: `${ms(sweep)}, ${(sweep / bare).toFixed(2)} times the bare SQL's ${ms(bare)}`,
      target: { text: '2 times', met: sweep <= 2 * bare },
    })
    report({
      work: `Bulk-scheduling 10,000 pages, slowest of ${took.bulk.length}`,
      measured: ms(slowestBulk),
      target: within(2_000, slowestBulk),
    })
  })
}

/** Times an idle sweep as a whole cron call over HTTP, which is an upper bound on the time of its queries. */
export function idle(server: PostgresServer, report: Report): Promise<void> {
  return withCronOnly(server, async (stage, app) => {
    const [ctx, ids] = [await stage.workspace('future'), newIds(100_000)]
    await writeDrafts(ctx, ids, 1)
    await armAll(ctx, ids, Date.now() + DAY_MS)
    const calls: number[] = []
    while (calls.length < 100) calls.push(await timeSweep(app, 0))
    const median = percentile(calls, 0.5)
    report({
      work: `An idle sweep with 100,000 future schedules, median of ${calls.length}`,
      measured: `${ms(median)} for the whole call`,
      target: within(10, median),
    })
  })
}
