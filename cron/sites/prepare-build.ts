import { stripVTControlCharacters } from 'node:util'
import { pause } from '@/cron/wait'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import { maskSecrets } from '@/lib/platform/mask-secrets'
import { countsAsFailed, retryDelayMs } from '@/lib/publishing/deployments/attempts'
import type { PageFailures } from '@/lib/publishing/deployments/fail-pages'
import { failuresOf } from '@/lib/publishing/sites/blocked-pages'
import { failPagesOfBuild, isStuck, markBuilt, markCommitted, markStarted } from '@/lib/publishing/sites/build-attempts'
import { supersedeBuild, type Build } from '@/lib/publishing/sites/builds'
import { prepareCommit, sideBranchOf } from '@/lib/publishing/sites/commits'
import { SiteError } from '@/lib/publishing/sites/driver'
import { driverOf } from '@/lib/publishing/sites/drivers'
import { failBuild } from '@/lib/publishing/sites/fail-build'
import { withRepository, type Repository } from '@/lib/publishing/sites/git/repository'
import { checkOut, hasCommit } from '@/lib/publishing/sites/git/trees'
import { STALE } from '@/lib/publishing/sites/next-step'
import { inTime, reasonFor, tookTooLong, type SiteJob } from './site-job'

const LOG_CHARACTERS = 64_000

/** One attempt at committing and building. Each step is recorded, so an attempt after a crash skips what was done. */
export async function prepareBuild(job: SiteJob, found: Build): Promise<void> {
  const { ctx, lease } = job
  const build = await lease.transaction('keep', async (tx, now) =>
    isStuck(ctx, found, now) ? null : markStarted(tx, found),
  )
  if (!build) return giveUpAttempt(job, found, `${tookTooLong(job)} It was interrupted each time that it was taken up.`)
  let printed = ''
  const print = (text: string): void => void (printed = (printed + text).slice(-LOG_CHARACTERS))
  const kept = (): string => maskSecrets(stripVTControlCharacters(printed)).replaceAll('\0', '').toWellFormed()

  try {
    const artifact = await inTime(job, (signal) =>
      withRepository(ctx.site, signal, async (repository) => {
        const { requirePrivate } = driverOf(ctx.site)
        if (requirePrivate && build.instant > (await databaseNow(ctx.db.sweep))) await requirePrivate(signal)
        const committed = build.state === 'queued' ? await commit(job, repository, build) : build
        return committed && runDriver(job, repository, committed, { log: print, signal })
      }),
    )
    if (artifact)
      await lease.transaction('keep', (tx) => markBuilt(tx, ctx, build, { artifact, log: kept() || undefined }))
  } catch (error) {
    await giveUpAttempt(job, build, reasonFor(job, error), kept())
  }
}

export async function giveUpAttempt(job: SiteJob, build: Build, reason: string, printed?: string): Promise<void> {
  const { ctx, lease, signal } = job
  const failed = await lease.transaction('keep', (tx) => failBuild(tx, ctx, build, reason, printed))
  job.tally.failed += failed
  const event = { workspace: ctx.workspace.slug, buildId: build.id, attempt: build.attempts, reason }
  if (countsAsFailed(build.attempts)) return log.error(event, 'build failed')
  log.warn(event, 'build to be tried again')
  await pause(retryDelayMs(build.attempts), signal)
}

/** Null if the build has been given up. */
async function commit(job: SiteJob, repository: Repository, build: Build): Promise<Build | null> {
  const prepared = await prepareCommit(job.ctx, repository, build)
  return job.lease.transaction('keep', async (tx) => {
    if (prepared?.commit) return markCommitted(tx, job.ctx, build, prepared.commit, prepared.blocked)
    if (prepared) await dropPages(tx, job, build, failuresOf(build, prepared.blocked))
    else await supersedeBuild(tx, build, STALE.withdrawn)
    return null
  })
}

export async function dropPages(tx: Queryable, job: SiteJob, build: Build, failures: PageFailures): Promise<void> {
  const failed = await failPagesOfBuild(tx, job.ctx, build, failures)
  job.tally.failed += failed
}

export function runDriver(
  { ctx }: SiteJob,
  repository: Repository,
  build: Build,
  io: { log: (text: string) => void; signal: AbortSignal },
): Promise<string> {
  const commit = build.commit ?? ''
  const branch = sideBranchOf(ctx, build.id)
  async function checkout(folder: string): Promise<void> {
    if (!(await hasCommit(repository.store, commit)) && (await repository.fetch(branch)) !== commit) {
      throw new SiteError(`The branch ${branch} no longer holds the commit that was prepared.`)
    }
    await checkOut(repository.store, commit, folder)
  }
  const name = `${build.createdAt.toISOString().replace(/[-:.]/g, '')}-${commit.slice(0, 12)}`
  return driverOf(ctx.site).build({ name, commit, branch, checkout, ...io })
}
