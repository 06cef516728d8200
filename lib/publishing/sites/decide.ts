import type { Queryable } from '@/lib/platform/db/sql'
import { siteLock } from '@/lib/publishing/deployments/deploy-now'
import { isInActiveBuild, isUnserved } from '@/lib/publishing/deployments/deployment-sql'
import { countDeployments, publishCohort } from '@/lib/publishing/deployments/publish-cohort'
import { markApplied } from '@/lib/publishing/deployments/transitions'
import { recordStep, SUPERSEDED_NOTES, type Build } from './builds'
import { fingerprintOf, NOTHING_COMING, type BuiltSiteContext } from './site-state'

/** Rolls a decision back. Its message says why the build is superseded. */
export class BuildOutdated extends Error {
  override readonly name = 'BuildOutdated'
}

/** Publishes a build's cohort, provided that the live pages are then exactly those that were built. It may run before the instant. */
export async function publishAsBuilt(tx: Queryable, ctx: BuiltSiteContext, build: Build, at: Date): Promise<void> {
  const { deploymentId, targetIds, instant } = build
  if (deploymentId) {
    const { initiator } = await tx.deployment.findUniqueOrThrow({
      where: { id: deploymentId },
      select: { initiator: true },
    })
    const by = { ...ctx, actor: initiator as BuiltSiteContext['actor'] }
    const outcome = await publishCohort(tx, by, { deploymentId, instant }, targetIds, at)
    if (outcome.taken < targetIds.length) throw new BuildOutdated(SUPERSEDED_NOTES.withdrawn)
    await countDeployments(tx, outcome)
  }
  if ((await fingerprintOf(tx, ctx, NOTHING_COMING)) !== build.fingerprint)
    throw new BuildOutdated(SUPERSEDED_NOTES.removed)
}

/** Ends a decision after the wait for the instant, unless a change by hand has reached the database meanwhile. */
export async function markDecided(tx: Queryable, ctx: BuiltSiteContext, build: Build): Promise<Build> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${siteLock(ctx)})`
  const [missed] = await tx.$queryRaw<object[]>`
    SELECT id FROM deployments d WHERE ${isUnserved('d', ctx)} AND NOT ${isInActiveBuild('d')} LIMIT 1`
  if (missed) throw new BuildOutdated(SUPERSEDED_NOTES.removed)
  await markApplied(tx, build)
  return recordStep(tx, build, 'decided', { state: 'decided', attempts: 0 })
}
