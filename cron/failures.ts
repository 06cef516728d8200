import { dataErrorMessage, isLockFailure } from '@/lib/platform/db/errors'
import { log, reportUnexpected } from '@/lib/platform/log'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { failPages, failuresOf, type PageFailures } from '@/lib/publishing/deployments/fail-pages'
import { tryTargets } from '@/lib/publishing/deployments/publish-cohort'
import type { Job } from './job'
import { lanesOf } from './lanes'

const LOCKED = 'Another database transaction kept one of its pages locked. End that transaction, then retry.'

/** Pins a failed transaction on the pages that caused it, so that the next job takes the rest, or else on all of them. */
export async function diagnoseFailure(
  job: Job,
  attempt: Attempt,
  targetIds: string[],
  error: unknown,
): Promise<PageFailures> {
  const refusal = refusalByDatabase(error)
  const bad = refusal ? await findBadPages(job, attempt, targetIds) : new Map<string, string>()
  if (bad.size > 0) return failuresOf(job.ctx.db.sweep, bad, targetIds)
  const reason =
    refusal ?? (isLockFailure(error) ? LOCKED : reportUnexpected(error, { deploymentId: attempt.deploymentId }))
  return { reasons: new Map(targetIds.map((id) => [id, reason])), othersGoAhead: false }
}

/** Records and logs that pages have failed an attempt. Gives how many have used up their quick attempts. */
export async function recordFailures({ ctx, lease }: Job, attempt: Attempt, failures: PageFailures): Promise<number> {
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

/** Enough trials to find half a dozen bad pages among 100,000. With more than that, the fault is hardly the pages'. */
const MOST_TRIALS = 200

const ROLL_BACK = new Error('Only a trial.')

/**
 * Finds the pages whose data the database refuses, by trying halves of the cohort in transactions that roll back.
 * Returns the reasons by target id, or none if the fault cannot be pinned on a few pages.
 */
async function findBadPages(job: Job, attempt: Attempt, targetIds: string[]): Promise<Map<string, string>> {
  const bad = new Map<string, string>()
  const suspects = [targetIds]
  for (let trials = 0; trials < MOST_TRIALS; trials += 1) {
    job.signal.throwIfAborted()
    const group = suspects.pop()
    if (!group) return bad
    const reason = await lanesOf(job.ctx.db).due(tryAndRollBack, job, attempt, group)
    if (reason === undefined) continue
    const [first, second] = group
    if (second) suspects.push(group.slice(0, group.length / 2), group.slice(group.length / 2))
    else if (first) bad.set(first, reason)
  }
  return new Map()
}

async function tryAndRollBack({ ctx, lease }: Job, attempt: Attempt, targetIds: string[]): Promise<string | undefined> {
  try {
    return await lease.transaction({ holdPast: attempt.instant }, async (tx, now) => {
      await tryTargets(tx, ctx, attempt, targetIds, now)
      throw ROLL_BACK
    })
  } catch (error) {
    if (error === ROLL_BACK) return undefined
    const reason = refusalByDatabase(error)
    if (reason === undefined) throw error
    return reason
  }
}

function refusalByDatabase(error: unknown): string | undefined {
  const message = dataErrorMessage(error)
  return message === undefined ? undefined : `The database refused it: ${message}`
}
