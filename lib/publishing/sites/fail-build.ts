import { sql, type Queryable } from '@/lib/platform/db/sql'
import { isInDecidedBuild, isUnserved } from '@/lib/publishing/deployments/deployment-sql'
import { holdBack, isFinal, recordFailure, retryDelayMs } from '@/lib/publishing/deployments/hold-back'
import { recordStep, updateCarried, type Build } from './builds'
import type { SiteContext } from './site-state'

/**
 * Records a failed attempt at a build. The third closes it: its schedules back off, so that later slots go out without
 * them, and the removals that a cohort had taken along get a build of their own. Gives how many pages have failed.
 */
export async function failBuild(
  tx: Queryable,
  ctx: SiteContext,
  build: Build,
  error: string,
  log?: string,
): Promise<number> {
  const { deploymentId, targetIds, instant, attempts } = build
  const final = isFinal(attempts)
  await recordStep(tx, build, 'failed', { state: final ? 'failed' : 'queued', log })
  if (!final) {
    await updateCarried(tx, build, { status: 'queued', error })
    return 0
  }
  if (!deploymentId) {
    await backOff(tx, ctx, build, error)
    return 0
  }

  await tx.deployment.updateMany({
    where: { buildId: build.id, id: { not: deploymentId }, status: { not: 'live' } },
    data: { status: 'queued', buildId: null, commit: null, error: null, attempts: 0 },
  })
  const reasons = new Map(targetIds.map((id) => [id, error]))
  return (await holdBack(tx, ctx, { deploymentId, number: attempts, instant }, { reasons, apart: false })).failed
}

/** Records a failed attempt to serve a decided build, which is never given up. */
export async function failActivation(tx: Queryable, ctx: SiteContext, decided: Build, error: string): Promise<Build> {
  const build = await recordStep(tx, decided, 'failed', { attempts: { increment: 1 } })
  await backOff(tx, ctx, build, error)
  return build
}

/**
 * Leaves the deployments that a build carries, which the database has already, to be tried again later. A decided build
 * also carries those of the decided builds before it.
 */
async function backOff(tx: Queryable, ctx: SiteContext, build: Build, error: string): Promise<void> {
  const { id, state, attempts } = build
  const isCarried =
    state === 'decided' ? sql`${isUnserved('d', ctx)} AND ${isInDecidedBuild('d')}` : sql`d.build_id = ${id}::uuid`
  const final = isFinal(attempts)
  const changed = await tx.$queryRaw<{ id: string; alerted: boolean }[]>`
    UPDATE deployments d SET status = ${final ? 'failed' : 'queued'}::deployment_status, error = ${error},
      ready_at = utc_now() + ${retryDelayMs(attempts)} * interval '1 ms'
    FROM deployments was WHERE was.id = d.id AND ${isCarried} AND d.status NOT IN ('live', 'superseded')
    RETURNING d.id, was.status = 'failed' AS alerted`
  for (const each of changed) if (final && !each.alerted) await recordFailure(tx, ctx, each.id)
}
