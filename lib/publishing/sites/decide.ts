import { sql, type Queryable } from '@/lib/platform/db/sql'
import { formatDuration } from '@/lib/platform/time/format'
import { isInActiveBuild, isUnserved } from '@/lib/publishing/deployments/deployment-sql'
import { countPages, setPageCounts } from '@/lib/publishing/deployments/page-counts'
import { publishCohort } from '@/lib/publishing/deployments/publish-cohort'
import { siteLock } from '@/lib/publishing/deployments/record-deployment'
import { markApplied, markSuperseded } from '@/lib/publishing/deployments/transitions'
import { recordStep, timeOfStep, type Build } from './builds'
import { STALE } from './next-step'
import { fingerprintOf, NOTHING_COMING, type SiteContext } from './site-state'

/** Rolls a decision back. Its message says why the build is superseded. */
export class Outdated extends Error {
  override readonly name = 'Outdated'
}

/** Publishes a build's cohort, provided that the live pages are then exactly those that were built. It may run ahead. */
export async function publishAsBuilt(tx: Queryable, ctx: SiteContext, build: Build, at: Date): Promise<void> {
  const { deploymentId, targetIds, instant, attempts } = build
  if (deploymentId) {
    const { initiator } = await tx.deployment.findUniqueOrThrow({
      where: { id: deploymentId },
      select: { initiator: true },
    })
    const by = { ...ctx, actor: initiator as SiteContext['actor'] }
    const { counts, taken } = await publishCohort(tx, by, { deploymentId, number: attempts, instant }, targetIds, at)
    if (taken < targetIds.length) throw new Outdated(STALE.withdrawn)
    if (countPages(counts) > 0) await setPageCounts(tx, deploymentId, counts)
    else await markSuperseded(tx, deploymentId)
  }
  if ((await fingerprintOf(tx, ctx, NOTHING_COMING)) !== build.fingerprint) throw new Outdated(STALE.removed)
}

/** The last of the decision, after the wait for the instant, during which a page may still have come down. */
export async function markDecided(tx: Queryable, ctx: SiteContext, build: Build): Promise<Build> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${siteLock(ctx)})`
  const [removal] = await tx.$queryRaw<object[]>(
    sql`SELECT id FROM deployments d WHERE ${isUnserved('d', ctx)} AND NOT ${isInActiveBuild('d')} LIMIT 1`,
  )
  if (removal) throw new Outdated(STALE.removed)
  await markApplied(tx, build)
  return recordStep(tx, build, 'decided', { state: 'decided', attempts: 0 })
}

/** Why a build's slot is late, as far as can be told once it is built. `earlier` is the site's build before it. */
export function whyLate(build: Build, earlier: Build | null): string | null {
  const [started, built] = [timeOfStep(build, 'started'), timeOfStep(build, 'built')]
  if (!build.deploymentId || !started || !built || built <= build.instant) return null
  const took = `build took ${formatDuration(Math.max(built.getTime() - started.getTime(), 1000))}`
  const freeAt = Date.parse(earlier?.steps.at(-1)?.at ?? '')
  const hadToWait = build.createdAt.getTime() - freeAt < 5_000 && earlier !== null
  return hadToWait
    ? `It waited for an earlier build, and then its own ${took}.`
    : `It waited for the site, whose ${took}.`
}
