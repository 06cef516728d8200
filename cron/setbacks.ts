import { isLockFailure } from '@/lib/platform/db/errors'
import { log, reportUnexpected } from '@/lib/platform/log'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { failPages, type PageFailures } from '@/lib/publishing/deployments/fail-pages'
import { findBadPages, refusalByDatabase } from './find-bad-pages'
import type { Job } from './job'
import { LeaseLost } from './lease'

const LOCKED = 'Another database transaction kept one of its pages locked. End that transaction, then retry.'

/** Pins a failed transaction on the pages that caused it, so that the next job takes the rest, or else on all of them. */
export async function blame(job: Job, attempt: Attempt, targetIds: string[], error: unknown): Promise<PageFailures> {
  const refusal = refusalByDatabase(error)
  const bad = refusal ? await findBadPages(job, attempt, targetIds) : new Map<string, string>()
  if (bad.size > 0) return { reasons: bad, othersGoAhead: bad.size < targetIds.length }
  const reason =
    refusal ?? (isLockFailure(error) ? LOCKED : reportUnexpected(error, { deploymentId: attempt.deploymentId }))
  return { reasons: new Map(targetIds.map((id) => [id, reason])), othersGoAhead: false }
}

export async function hold({ ctx, lease }: Job, attempt: Attempt, failures: PageFailures): Promise<number> {
  const { deploymentId, failed } = await lease.transaction('keep', (tx) => failPages(tx, ctx, attempt, failures))
  const [reason] = failures.reasons.values()
  const event = {
    workspace: ctx.workspace.slug,
    deploymentId,
    attempt: attempt.number,
    pages: failures.reasons.size,
    reason,
  }
  if (failed > 0) log.error(event, 'deployment failed')
  else log.warn(event, 'pages held back')
  return failed
}

export function isInterruption(error: unknown, signal: AbortSignal): boolean {
  return error instanceof LeaseLost || (signal.aborted && error === signal.reason)
}
