import { LeaseLost } from '@/cron/lease'
import { log } from '@/lib/platform/log'
import { countsAsFailed } from '@/lib/publishing/deployments/attempts'
import { failActivation, reportBlocked } from '@/lib/publishing/sites/build-attempts'
import { findBuild, findUnservedBuilds, recordStep, timeOfStep, type Build } from '@/lib/publishing/sites/builds'
import { deleteSideBranches, moveBranch } from '@/lib/publishing/sites/commits'
import { driverOf } from '@/lib/publishing/sites/drivers'
import { withRepository } from '@/lib/publishing/sites/git/repository'
import { markServed } from '@/lib/publishing/sites/mark-served'
import { runDriver } from './prepare-build'
import { explainFailure, withinTimeLimit, type BuiltSiteJob } from './site-job'

/** Switches the site to a decided build, and then moves its branch. Gives the deployments of cohorts that went live. */
export async function activateBuild(job: BuiltSiteJob, decided: Build): Promise<string[]> {
  const { ctx, lease } = job
  const event = { workspace: ctx.workspace.slug, buildId: decided.id, commit: decided.commit }
  try {
    const build = timeOfStep(decided, 'switched') ? decided : await switchSite(job, decided)
    const blocked = await withinTimeLimit(job, (signal) =>
      withRepository(ctx.site, signal, (repository) => moveBranch(ctx, repository, build)),
    )
    const deploymentIds = await lease.transaction('keep', async (tx) => {
      await reportBlocked(tx, ctx, build, blocked)
      return markServed(tx, ctx, build)
    })
    log.info(
      { ...event, deploymentId: build.deploymentId, plannedAt: build.instant, pages: build.targetIds.length },
      'site live',
    )
    return deploymentIds
  } catch (error) {
    const reason = explainFailure(job, error)
    const { attempts } = await lease.transaction('keep', (tx) => failActivation(tx, ctx, decided, reason))
    log[countsAsFailed(attempts) ? 'error' : 'warn']({ ...event, attempt: attempts, reason }, 'activation failed')
    return []
  }
}

async function switchSite(job: BuiltSiteJob, build: Build): Promise<Build> {
  const { ctx, lease } = job
  // After a failure the artifact may be gone. The driver finds it if it is not, and otherwise makes it again.
  const rebuild = (signal: AbortSignal): Promise<string> =>
    withRepository(ctx.site, signal, (repository) =>
      runDriver(job, repository, build, { log: () => undefined, signal }),
    )
  const artifact = build.attempts === 0 && build.artifact ? build.artifact : await withinTimeLimit(job, rebuild)
  // A rebuild takes long enough to lose the lease in, so an empty transaction checks it.
  if (build.attempts > 0) await lease.transaction('keep', () => Promise.resolve())
  await driverOf(ctx.site).activate(artifact)
  try {
    return await lease.transaction('keep', (tx) => recordStep(tx, build, 'switched', { artifact }))
  } catch (error) {
    if (error instanceof LeaseLost) await restoreNewest(job, build)
    throw error
  }
}

/** Switches back to the newest build. A stalled worker may just have undone its successor's switch, if the host allows that. */
async function restoreNewest(job: BuiltSiteJob, served: Build): Promise<void> {
  const { ctx } = job
  const newest = await findBuild(ctx.db.sweep, ctx, ['decided', 'live'])
  if (!newest?.artifact || newest.id === served.id) return
  await driverOf(ctx.site).activate(newest.artifact)
  await restoreNewest(job, newest)
}

/** Deletes the side branches and releases that no build needs. What fails is left to the next call. */
export async function pruneSite(job: BuiltSiteJob): Promise<void> {
  const { ctx, lease } = job
  const needed = (): Promise<Pick<Build, 'id' | 'artifact'>[]> =>
    lease.transaction('keep', (tx) => findUnservedBuilds(tx, ctx))
  const neededIds = async (): Promise<string[]> => (await needed()).map(({ id }) => id)
  try {
    await driverOf(ctx.site).prune?.((await needed()).flatMap(({ artifact }) => artifact ?? []))
    await withinTimeLimit(job, (signal) =>
      withRepository(ctx.site, signal, (repository) => deleteSideBranches(ctx, repository, neededIds)),
    )
  } catch (error) {
    log.warn({ workspace: ctx.workspace.slug, reason: explainFailure(job, error) }, 'site not tidied')
  }
}
