import type { Context } from '@/lib/identity/access/context'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp } from './app'
import { timeSweep } from './catching-up'
import { lookAtList, sightingFigure, watch, type Sighting } from './reader'
import { ms, type Report } from './report'
import { armAll, newIds, withStage, writeDrafts, type Stage } from './stage'

const WORKSPACES = 500
const PAGES = 5

/**
 * Many workspaces in one slot. Reading them all takes seconds by itself, so the reader polls one that is still waiting
 * until none is, and only then checks that each is whole.
 */
export function crowd(server: PostgresServer, report: Report): Promise<void> {
  return withStage(server, async (stage) => {
    const workspaces = new Map<Context, string[]>()
    while (workspaces.size < WORKSPACES) {
      const [ctx, ids] = [await stage.workspace(`workspace-${workspaces.size}`), newIds(PAGES)]
      await writeDrafts(ctx, ids, 1)
      workspaces.set(ctx, ids)
    }

    await withApp({ DATABASE_URL: stage.databaseUrl }, async ({ url }) => {
      const slot = Date.now() + 25_000
      for (const [ctx, ids] of workspaces) await armAll(ctx, ids, slot)
      const watchWorkspace = (workspace: string): Promise<Sighting> => {
        const cohort = { url, workspace, size: PAGES, version: 1, slot }
        return watch(cohort, lookAtList(cohort))
      }

      const sightings: Sighting[] = []
      for (let slug = await anyWaiting(stage); slug; slug = await anyWaiting(stage))
        sightings.push(await watchWorkspace(slug))
      const lateMs = Date.now() - slot
      for (const { workspace } of workspaces.keys())
        sightings.push({ ...(await watchWorkspace(workspace.slug)), lateMs })

      const work = `${WORKSPACES} workspaces with ${PAGES} pages each in one slot`
      report(sightingFigure(work, `the last ${ms(lateMs)} late`, 1_000, sightings))
    })

    for (const [ctx, ids] of workspaces)
      await writeDrafts(ctx, ids, 2).then(() => armAll(ctx, ids, Date.now() - 60_000))
    await withApp({ DATABASE_URL: stage.databaseUrl, PRESSTIME_TICKER: 'off' }, async (app) => {
      const took = await timeSweep(app, WORKSPACES * PAGES)
      report({ work: 'The same crowd, overdue', measured: `${ms(took)} for the whole cron call` })
    })
  })
}

async function anyWaiting({ runtime }: Stage): Promise<string | undefined> {
  const [waiting] = await runtime.db.client.$queryRaw<{ slug: string }[]>`
    SELECT slug FROM workspaces WHERE id = (SELECT workspace_id FROM schedules LIMIT 1)`
  return waiting?.slug
}
