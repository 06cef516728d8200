import type { Context } from '@/lib/identity/access/context'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp } from './app'
import { lookAtList, lookAtPages, sightingFigure, watch, type Sighting } from './reader'
import { count, ms, percentile, type Figure, type Report } from './report'
import { armAll, newIds, settle, withStage, writeDrafts, type Stage } from './stage'
import { announcedAfter } from './webhook'

export const SIZES = [1, 1_000, 10_000, 100_000]
const ROUNDS = 5
const LIMIT_MS = 15

/** What became of one cohort. */
export interface Round {
  page: Sighting
  list: Sighting
  committedMs: number
  toldMs: number
  writeMs: number
  /** The peak memory of a server that did nothing else. */
  megabytes: number
}

/** Cohorts of each size, a first publication and then updates, and the server's memory while it publishes them. */
export async function onTheInstant(server: PostgresServer, report: Report): Promise<void> {
  const peaks = new Map<number, number>()
  for (const size of SIZES) {
    await withStage(server, async (stage) => {
      const [ctx, ids] = [await stage.workspace('cohort'), newIds(size)]
      const rounds: Round[] = []
      for (let version = 1; version <= ROUNDS; version += 1) {
        await writeDrafts(ctx, ids, version)
        await settle(stage.databaseUrl)
        rounds.push(await measureCohort(stage, ctx, ids, version))
      }
      report(cohortFigure(`Cohort of ${count(size)}, median of ${ROUNDS}`, rounds))
      peaks.set(size, Math.max(...rounds.map(({ megabytes }) => megabytes)))
    })
  }

  const [small = NaN, large = NaN] = [peaks.get(10_000), peaks.get(100_000)]
  report({
    work: 'Server memory while publishing 100,000',
    measured: `${count(large)} MB, ${(large / small).toFixed(2)} times the ${count(small)} MB for 10,000`,
    target: { text: '400 MB and 1.5 times', met: large < 400 && large / small <= 1.5 },
  })
}

export function cohortFigure(work: string, rounds: Round[]): Figure {
  const median = (figureOf: (round: Round) => number): number => percentile(rounds.map(figureOf), 0.5)
  const [page, list] = [median(({ page }) => page.lateMs), median(({ list }) => list.lateMs)]
  const measured = `page ${ms(page)}, list ${ms(list)}, commit ${ms(median(({ committedMs }) => committedMs))}, webhook ${ms(median(({ toldMs }) => toldMs))} late; written ahead in ${ms(median(({ writeMs }) => writeMs))}`
  const sightings = rounds.flatMap((round) => [round.page, round.list])
  return sightingFigure(work, measured, LIMIT_MS, sightings, [page, list])
}

/** Publishes the pages' drafts as one cohort, on a server that has just started. */
export async function measureCohort(
  stage: Stage,
  ctx: Context,
  ids: string[],
  version: number,
  arm = armAll,
): Promise<Round> {
  return withApp({ DATABASE_URL: stage.databaseUrl }, async (app) => {
    // The slot leaves time to arm every page and for the whole lead, and falls on no round number of milliseconds.
    const slot = Date.now() + 3_037 + ids.length * 0.3 + Math.min(ids.length * 0.6, 35_000)
    const watched = { url: app.url, workspace: ctx.workspace.slug, size: ids.length, version, slot: Math.round(slot) }
    await arm(ctx, ids, watched.slot)
    const [page, list] = await Promise.all([watch(watched, lookAtPages(watched)), watch(watched, lookAtList(watched))])

    const toldMs = await announcedAfter(watched.workspace, watched.slot)
    const { writeMs, time } = app.log().find(({ msg }) => msg === 'deployment live') ?? {}
    const committedMs = Date.parse(String(time)) - watched.slot
    return { page, list, committedMs, toldMs, writeMs: Number(writeMs), megabytes: app.peakMegabytes() }
  })
}
