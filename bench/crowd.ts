import pMap from 'p-map'
import type { Context } from '@/lib/access/context'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp } from './app'
import { lookAtList, sightingFigure, watch } from './reader'
import { ms, type Report } from './report'
import { armAll, newIds, withStage, writeEdition } from './stage'

const WORKSPACES = 500
const PAGES = 5
const READERS = 4

/** Many workspaces in one slot. Readers go from one to the next, so their own 500 requests are in the figure. */
export function crowd(server: PostgresServer, report: Report): Promise<void> {
  return withStage(server, async (stage) => {
    const sites = new Map<Context, string[]>()
    while (sites.size < WORKSPACES) {
      const [ctx, ids] = [await stage.workspace(`site-${sites.size}`), newIds(PAGES)]
      await writeEdition(ctx, ids, 1)
      sites.set(ctx, ids)
    }

    await withApp({ DATABASE_URL: stage.databaseUrl }, async ({ url }) => {
      const slot = Date.now() + 25_000
      for (const [ctx, ids] of sites) await armAll(ctx, ids, slot)
      const launches = [...sites.keys()].map(({ workspace }) => ({
        url,
        workspace: workspace.slug,
        size: PAGES,
        edition: 1,
        slot,
      }))
      const sightings = await pMap(launches, (launch) => watch(launch, lookAtList(launch)), { concurrency: READERS })
      const { _max } = await stage.runtime.db.client.deployment.aggregate({ _max: { lateMs: true } })

      const last = Math.max(...sightings.map(({ lateMs }) => lateMs))
      const work = `${WORKSPACES} workspaces with ${PAGES} pages each in one slot`
      report(
        sightingFigure(
          work,
          `the last live ${ms(_max.lateMs ?? NaN)} late, and all seen by ${ms(last)}`,
          5_000,
          sightings,
        ),
      )
    })
  })
}
