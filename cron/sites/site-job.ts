import type { Job, Tally } from '@/cron/job'
import { isInterruption } from '@/cron/setbacks'
import { reportUnexpected } from '@/lib/platform/log'
import { SiteError } from '@/lib/publishing/sites/driver'
import type { SiteContext } from '@/lib/publishing/sites/site-state'

/** Steps of one built site, under its workspace's lease. */
export interface SiteJob extends Job {
  ctx: SiteContext
  /** Added to as pages go out or fail. */
  tally: Tally
}

/** Runs work outside the database within the site's time limit. */
export async function inTime<Result>(job: SiteJob, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const { ctx, signal } = job
  const timeout = AbortSignal.timeout(ctx.site.build.timeoutSeconds * 1000)
  try {
    return await work(AbortSignal.any([signal, timeout]))
  } catch (error) {
    signal.throwIfAborted()
    throw timeout.aborted ? new SiteError(tookTooLong(job)) : error
  }
}

export function tookTooLong({ ctx }: SiteJob): string {
  return `It took longer than the ${ctx.site.build.timeoutSeconds} seconds that the site allows.`
}

/** What editors are told of a failed step. An interruption is no failure, and is thrown on. */
export function reasonFor({ ctx, signal }: SiteJob, error: unknown): string {
  if (isInterruption(error, signal)) throw error
  const isExplained = error instanceof Error && (error.name === 'SiteError' || 'syscall' in error)
  return isExplained
    ? error.message.replaceAll('\0', '').slice(0, 1000).toWellFormed()
    : reportUnexpected(error, { workspace: ctx.workspace.slug })
}
