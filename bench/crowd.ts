import type { Context } from '@/lib/access/context'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp } from './app'
import { lookAtList, sightingFigure, watch, type Sighting } from './reader'
import { ms, type Report } from './report'
import { armAll, newIds, withStage, writeEdition } from './stage'

const WORKSPACES = 500
const PAGES = 5

/** Many workspaces in one slot. The reader goes from one to the next, so its own 500 requests are in the figure. */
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
      const sightings: Sighting[] = []
      for (const { workspace } of sites.keys()) {
        const launch = { url, workspace: workspace.slug, size: PAGES, edition: 1, slot }
        sightings.push(await watch(launch, lookAtList(launch)))
      }

      const last = Math.max(...sightings.map(({ lateMs }) => lateMs))
      const work = `${WORKSPACES} workspaces with ${PAGES} pages each in one slot`
      report(sightingFigure(work, `the last seen ${ms(last)} late`, 5_000, sightings))
    })
  })
}
