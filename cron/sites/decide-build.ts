import { diagnoseFailure } from '@/cron/failures'
import { isInterruption } from '@/cron/job'
import { inLane } from '@/cron/lanes'
import { supersedeBuild, type Build } from '@/lib/publishing/sites/builds'
import { BuildOutdated, markDecided, publishAsBuilt } from '@/lib/publishing/sites/decide'
import { failAndTally, failBuildAttempt } from './prepare-build'
import { explainFailure, type BuiltSiteJob } from './site-job'

/** Commits a build's cohort on its instant, `inMs` from now. Gives the build if it is now to be activated. */
export async function decideBuild(job: BuiltSiteJob, build: Build, inMs: number): Promise<Build | null> {
  const { ctx, lease, signal } = job
  const { deploymentId, instant, targetIds, attempts } = build
  const readyAt = performance.now() + inMs
  const decide = (): Promise<Build> =>
    lease.transaction('keep', async (tx, now) => {
      await publishAsBuilt(tx, ctx, build, now > instant ? now : instant)
      if (now < instant) await lease.waitFor(tx, instant)
      return markDecided(tx, ctx, build)
    })

  try {
    await lease.transaction({ holdPast: instant }, () => Promise.resolve())
    const decided = await inLane(job, readyAt, targetIds.length, decide)
    job.tally.published += targetIds.length
    return decided
  } catch (error) {
    if (isInterruption(error, signal)) throw error
    if (error instanceof BuildOutdated) {
      await lease.transaction('keep', (tx) => supersedeBuild(tx, build, error.message))
    } else if (deploymentId) {
      const failures = await diagnoseFailure(job, { deploymentId, number: attempts, instant }, targetIds, error)
      if (failures.othersGoAhead) await lease.transaction('keep', (tx) => failAndTally(tx, job, build, failures))
      else await failBuildAttempt(job, build, [...failures.reasons.values()][0] ?? '')
    } else await failBuildAttempt(job, build, explainFailure(job, error))
    return null
  }
}
