import { stripVTControlCharacters } from 'node:util'
import { askBeforeHook, readSettledCohort } from '@/cron/plan-cohort'
import { beginCohortAttempt } from '@/cron/run-job'
import { sleepUnlessAborted } from '@/cron/wait'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import { maskSecrets } from '@/lib/platform/mask-secrets'
import { countsAsFailed, retryDelayMs } from '@/lib/publishing/deployments/attempts'
import type { NextCohort } from '@/lib/publishing/deployments/cohorts'
import type { PageFailures } from '@/lib/publishing/deployments/fail-pages'
import { suspendLostAhead } from '@/lib/publishing/deployments/lost-bases'
import {
  blockedPagesOf,
  failBuild,
  failPagesOfBuild,
  isStuck,
  markBuilt,
  markCommitted,
  markStarted,
} from '@/lib/publishing/sites/build-attempts'
import { supersedeBuild, SUPERSEDED_NOTES, type Build } from '@/lib/publishing/sites/builds'
import { prepareCommit, sideBranchOf } from '@/lib/publishing/sites/commits'
import { BuiltSiteError } from '@/lib/publishing/sites/driver'
import { driverOf } from '@/lib/publishing/sites/drivers'
import { withRepository, type Repository } from '@/lib/publishing/sites/git/repository'
import { checkOut, hasCommit } from '@/lib/publishing/sites/git/trees'
import { openBuild } from '@/lib/publishing/sites/open-build'
import { explainFailure, tookTooLong, withinTimeLimit, type BuiltSiteJob } from './site-job'

const LOG_CHARACTERS = 64_000

/** Fixes a slot's pages, asks the before hook about each, and opens the build of those that pass. */
export async function planBuild(job: BuiltSiteJob, next: NextCohort): Promise<void> {
  const { ctx, lease } = job
  const cohort = await readSettledCohort(job, next)
  if (!cohort || (await lease.transaction('keep', (tx) => suspendLostAhead(tx, ctx, cohort)))) return
  const objections = await askBeforeHook(job, cohort)

  const { attempt, passed, failed } = await beginCohortAttempt(job, { cohort, objections }, 'keep')
  job.tally.failed += failed
  if (passed.length === 0) return
  await lease.transaction('keep', (tx) =>
    openBuild(tx, ctx, { attempt, targetIds: passed, expectedAt: cohort.expectedAt }),
  )
}

/** One attempt at committing and building. Each step is recorded, so an attempt after a crash skips what was done. */
export async function prepareBuild(job: BuiltSiteJob, found: Build): Promise<void> {
  const { ctx, lease } = job
  const build = await lease.transaction('keep', async (tx, now) =>
    isStuck(ctx, found, now) ? null : markStarted(tx, found),
  )
  if (!build)
    return failBuildAttempt(job, found, `${tookTooLong(job)} It was interrupted each time that it was taken up.`)
  let printed = ''
  const print = (text: string): void => void (printed = (printed + text).slice(-LOG_CHARACTERS))
  const cleanLog = (): string => maskSecrets(stripVTControlCharacters(printed)).replaceAll('\0', '').toWellFormed()

  try {
    const artifact = await withinTimeLimit(job, (signal) =>
      withRepository(ctx.site, signal, async (repository) => {
        const { requirePrivate } = driverOf(ctx.site)
        if (requirePrivate && build.instant > (await databaseNow(ctx.db.sweep))) await requirePrivate(signal)
        const committed = build.state === 'queued' ? await commit(job, repository, build) : build
        return committed && runDriver(job, repository, committed, { log: print, signal })
      }),
    )
    if (artifact)
      await lease.transaction('keep', (tx) => markBuilt(tx, ctx, build, { artifact, log: cleanLog() || undefined }))
  } catch (error) {
    await failBuildAttempt(job, build, explainFailure(job, error), cleanLog())
  }
}

/** Records and logs a failed attempt at a build, and waits out the pause before a quick retry. */
export async function failBuildAttempt(
  job: BuiltSiteJob,
  build: Build,
  reason: string,
  printed?: string,
): Promise<void> {
  const { ctx, lease, signal } = job
  const failed = await lease.transaction('keep', (tx) => failBuild(tx, ctx, build, reason, printed))
  job.tally.failed += failed
  const event = { workspace: ctx.workspace.slug, buildId: build.id, attempt: build.attempts, reason }
  if (countsAsFailed(build.attempts)) return log.error(event, 'build failed')
  log.warn(event, 'build to be tried again')
  await sleepUnlessAborted(retryDelayMs(build.attempts), signal)
}

/** Makes a build's commit and records it. Null if the build is given up instead. */
async function commit(job: BuiltSiteJob, repository: Repository, build: Build): Promise<Build | null> {
  const prepared = await prepareCommit(job.ctx, repository, build)
  return job.lease.transaction('keep', async (tx) => {
    if (prepared?.commit) return markCommitted(tx, job.ctx, build, prepared.commit, prepared.blocked)
    if (prepared) await failAndTally(tx, job, build, await blockedPagesOf(tx, build, prepared.blocked))
    else await supersedeBuild(tx, build, SUPERSEDED_NOTES.withdrawn)
    return null
  })
}

export async function failAndTally(
  tx: Queryable,
  job: BuiltSiteJob,
  build: Build,
  failures: PageFailures,
): Promise<void> {
  const failed = await failPagesOfBuild(tx, job.ctx, build, failures)
  job.tally.failed += failed
}

export function runDriver(
  { ctx }: BuiltSiteJob,
  repository: Repository,
  build: Build,
  io: { log: (text: string) => void; signal: AbortSignal },
): Promise<string> {
  const commit = build.commit ?? ''
  const branch = sideBranchOf(ctx, build.id)
  async function checkout(folder: string): Promise<void> {
    if (!(await hasCommit(repository.store, commit)) && (await repository.fetch(branch)) !== commit) {
      throw new BuiltSiteError(`The branch ${branch} no longer holds the commit that was prepared.`)
    }
    await checkOut(repository.store, commit, folder)
  }
  const name = `${build.createdAt.toISOString().replace(/[-:.]/g, '')}-${commit.slice(0, 12)}`
  return driverOf(ctx.site).build({ name, commit, branch, checkout, ...io })
}
