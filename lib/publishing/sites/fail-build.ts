import type { Queryable } from '@/lib/platform/db/sql'
import { countsAsFailed } from '@/lib/publishing/deployments/attempts'
import { failPages } from '@/lib/publishing/deployments/fail-pages'
import { markServingFailed, queueBuildRetry, releaseFromFailedBuild } from '@/lib/publishing/deployments/transitions'
import { recordStep, type Build } from './builds'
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
  const final = countsAsFailed(attempts)
  await recordStep(tx, build, 'failed', { state: final ? 'failed' : 'queued', log })
  if (!final) {
    await queueBuildRetry(tx, build, error)
    return 0
  }
  if (!deploymentId) {
    await markServingFailed(tx, ctx, build, error)
    return 0
  }

  await releaseFromFailedBuild(tx, build)
  const reasons = new Map(targetIds.map((id) => [id, error]))
  return (await failPages(tx, ctx, { deploymentId, number: attempts, instant }, { reasons, othersGoAhead: false }))
    .failed
}

/** Records a failed attempt to serve a decided build, which is never given up. */
export async function failActivation(tx: Queryable, ctx: SiteContext, decided: Build, error: string): Promise<Build> {
  const build = await recordStep(tx, decided, 'failed', { attempts: { increment: 1 } })
  await markServingFailed(tx, ctx, build, error)
  return build
}
