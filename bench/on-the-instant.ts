import type { Context } from '@/lib/identity/access/context'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp } from './app'
import { lookAtList, lookAtPages, sightingFigure, watch } from './reader'
import { count, ms, type Report } from './report'
import { armAll, newIds, withStage, writeDrafts, type Stage } from './stage'
import { announcedAfter } from './webhook'

export const SIZES = [1, 1_000, 10_000, 100_000]
const CHANGE_NAMES = ['first publication', 'update']

/** Cohorts of each size, and the server's memory while it publishes them. */
export async function onTheInstant(server: PostgresServer, report: Report): Promise<void> {
  const peaks = new Map<number, number>()
  for (const size of SIZES) {
    await withStage(server, async (stage) => {
      const [ctx, ids] = [await stage.workspace('cohort'), newIds(size)]
      for (const version of [1, 2]) {
        await writeDrafts(ctx, ids, version)
        peaks.set(size, Math.max(peaks.get(size) ?? 0, await measureCohort(stage, ctx, ids, version, report)))
      }
    })
  }

  const [small = NaN, large = NaN] = [peaks.get(10_000), peaks.get(100_000)]
  report({
    work: 'Server memory while publishing 100,000',
    measured: `${count(large)} MB, ${(large / small).toFixed(2)} times the ${count(small)} MB for 10,000`,
    target: { text: '400 MB and 1.5 times', met: large < 400 && large / small <= 1.5 },
  })
}

/** Publishes the pages' drafts as one cohort, and reports how late it was. Gives the peak memory of a server that did nothing else. */
export async function measureCohort(
  stage: Stage,
  ctx: Context,
  ids: string[],
  version: number,
  report: Report,
  { name, arm } = { name: 'Cohort', arm: armAll },
): Promise<number> {
  return withApp({ DATABASE_URL: stage.databaseUrl }, async (app) => {
    // The slot leaves time to arm every page and for the whole lead, and falls on no round number of milliseconds.
    const slot = Date.now() + 3_037 + ids.length * 0.3 + Math.min(ids.length * 0.6, 35_000)
    const watched = { url: app.url, workspace: ctx.workspace.slug, size: ids.length, version, slot: Math.round(slot) }
    await arm(ctx, ids, watched.slot)
    const [page, list] = await Promise.all([watch(watched, lookAtPages(watched)), watch(watched, lookAtList(watched))])

    const { writeMs, time } = app.log().find(({ msg }) => msg === 'deployment live') ?? {}
    const committedMs = Date.parse(String(time)) - watched.slot
    const toldMs = await announcedAfter(watched.workspace, watched.slot)
    const work = `${name} of ${count(ids.length)}, ${CHANGE_NAMES[version - 1]}`
    const measured = `page ${ms(page.lateMs)}, list ${ms(list.lateMs)}, commit ${ms(committedMs)}, webhook ${ms(toldMs)} late; written ahead in ${ms(Number(writeMs))}`
    report(sightingFigure(work, measured, 100, [page, list]))
    return app.peakMegabytes()
  })
}
