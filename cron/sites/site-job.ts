import { isInterruption, type Job, type Tally } from '@/cron/job'
import { reportUnexpected } from '@/lib/platform/log'
import { BuiltSiteError } from '@/lib/publishing/sites/driver'
import type { BuiltSiteContext } from '@/lib/publishing/sites/site-state'

/** A job that takes a built site's next step, under its workspace's lease. */
export interface BuiltSiteJob extends Job {
  ctx: BuiltSiteContext
  /** Added to as pages go out or fail. */
  tally: Tally
}

/** Runs work outside the database within the site's time limit. */
export async function withinTimeLimit<Result>(
  job: BuiltSiteJob,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { ctx, signal } = job
  const timeout = AbortSignal.timeout(ctx.site.build.timeoutSeconds * 1000)
  try {
    return await work(AbortSignal.any([signal, timeout]))
  } catch (error) {
    signal.throwIfAborted()
    throw timeout.aborted ? new BuiltSiteError(tookTooLong(job)) : error
  }
}

export function tookTooLong({ ctx }: BuiltSiteJob): string {
  return `It took longer than the ${ctx.site.build.timeoutSeconds} seconds that the site allows.`
}

/** What editors are told of a failed step. An interruption is no failure, and is thrown on. */
export function explainFailure({ ctx, signal }: BuiltSiteJob, error: unknown): string {
  if (isInterruption(error, signal)) throw error
  const isExplained = error instanceof Error && (error.name === 'BuiltSiteError' || 'syscall' in error)
  return isExplained
    ? error.message.replaceAll('\0', '').slice(0, 1000).toWellFormed()
    : reportUnexpected(error, { workspace: ctx.workspace.slug })
}
