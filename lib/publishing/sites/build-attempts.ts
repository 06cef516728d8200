import type { Queryable } from '@/lib/platform/db/sql'
import { failPages, type PageFailures } from '@/lib/publishing/deployments/fail-pages'
import {
  addNote,
  detachCohort,
  markBuilding,
  markWaiting,
  recordCommit,
} from '@/lib/publishing/deployments/transitions'
import { reportBlocked } from './blocked-pages'
import { findBuild, recordStep, startsOfAttempt, supersedeBuild, type Build } from './builds'
import { whyLate } from './decide'
import { STALE } from './next-step'
import type { SiteContext } from './site-state'
import type { Written } from './write-pages'

/** An attempt that outlives its workers never reaches its own time limit. One interruption is forgiven, however long. */
export function isStuck(ctx: SiteContext, build: Build, now: Date): boolean {
  const [first, second] = startsOfAttempt(build)
  return (
    first !== undefined &&
    second !== undefined &&
    now.getTime() - first.getTime() > ctx.site.build.timeoutSeconds * 1000
  )
}

/** Counts an attempt, unless it takes up one that was interrupted. */
export async function markStarted(tx: Queryable, found: Build): Promise<Build> {
  const isResumed = startsOfAttempt(found).length > 0
  const build = await recordStep(tx, found, 'started', { attempts: { increment: isResumed ? 0 : 1 } })
  await markBuilding(tx, build)
  return build
}

export async function markCommitted(
  tx: Queryable,
  ctx: SiteContext,
  build: Build,
  commit: string,
  blocked: Written['blocked'],
): Promise<Build> {
  await recordCommit(tx, build, commit)
  await reportBlocked(tx, ctx, build, blocked)
  return recordStep(tx, build, 'committed', { state: 'building', commit })
}

export async function markBuilt(
  tx: Queryable,
  ctx: SiteContext,
  started: Build,
  result: { artifact: string; log?: string },
): Promise<void> {
  const earlier = await findBuild(tx, ctx, ['decided', 'live', 'failed', 'superseded'])
  const build = await recordStep(tx, started, 'built', { state: 'waiting', ...result })
  await markWaiting(tx, build)
  const late = whyLate(build, earlier)
  if (late) await addNote(tx, build, late)
}

/**
 * Holds back some of a build's pages, and gives how many have now failed. Its deployment is left waiting, for the next
 * build to take up with the rest.
 */
export async function failPagesOfBuild(
  tx: Queryable,
  ctx: SiteContext,
  build: Build,
  failures: PageFailures,
): Promise<number> {
  const { deploymentId, attempts, instant } = build
  if (!deploymentId) return 0
  await detachCohort(tx, build, failures.othersGoAhead)
  await supersedeBuild(tx, build, STALE.withdrawn)
  return (await failPages(tx, ctx, { deploymentId, number: attempts, instant }, failures)).failed
}
