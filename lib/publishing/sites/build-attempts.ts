import type { Queryable } from '@/lib/platform/db/sql'
import { holdBack, type Setback } from '@/lib/publishing/deployments/hold-back'
import { reportBlocked } from './blocked-pages'
import { findBuild, noteCarried, recordStep, startsOfAttempt, supersede, updateCarried, type Build } from './builds'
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
  // One that has failed for good stays so until it is through, or each later attempt would raise the alarm again.
  await tx.deployment.updateMany({
    where: { buildId: build.id, status: { in: ['queued', 'waiting'] } },
    data: { status: 'building' },
  })
  await updateCarried(tx, build, { attempts: build.attempts })
  return build
}

export async function markCommitted(
  tx: Queryable,
  ctx: SiteContext,
  build: Build,
  commit: string,
  blocked: Written['blocked'],
): Promise<Build> {
  await updateCarried(tx, build, { commit })
  if (build.deploymentId) await tx.deployment.update({ where: { id: build.deploymentId }, data: { note: null } })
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
  await updateCarried(tx, build, { status: 'waiting', error: null })
  const late = whyLate(build, earlier)
  if (late) await noteCarried(tx, build, late)
}

/**
 * Holds back some of a build's pages, and gives how many have now failed. Its deployment is left waiting, for the next
 * build to take up with the rest.
 */
export async function holdBackFromBuild(
  tx: Queryable,
  ctx: SiteContext,
  build: Build,
  setback: Setback,
): Promise<number> {
  const { id, deploymentId, attempts, instant } = build
  if (!deploymentId) return 0
  await tx.$executeRaw`
    UPDATE deployments SET build_id = NULL, commit = NULL, attempts = attempts - ${Number(setback.apart)},
      status = CASE WHEN status = 'failed' THEN status ELSE 'waiting' END
    WHERE id = ${deploymentId}::uuid AND build_id = ${id}::uuid`
  await supersede(tx, build, STALE.withdrawn)
  return (await holdBack(tx, ctx, { deploymentId, number: attempts, instant }, setback)).failed
}
