import { dataErrorMessage } from '@/lib/platform/db/errors'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { publishCohort } from '@/lib/publishing/deployments/publish-cohort'
import type { Job } from './job'
import { lanesOf } from './lanes'

/** Enough to find half a dozen among 100,000. With more than that, the fault is hardly the pages'. */
const MOST_TRIALS = 200

const ROLL_BACK = new Error('Only a trial.')

/**
 * Finds the pages whose data the database refuses, by trying halves of the cohort in transactions that roll back.
 * Returns the reasons by target id, or none if the fault cannot be pinned on a few pages.
 */
export async function findBadPages(job: Job, attempt: Attempt, targetIds: string[]): Promise<Map<string, string>> {
  const bad = new Map<string, string>()
  const suspects = [targetIds]
  for (let trials = 0; trials < MOST_TRIALS; trials += 1) {
    job.signal.throwIfAborted()
    const group = suspects.pop()
    if (!group) return bad
    const reason = await lanesOf(job.ctx.db).due(tryOut, job, attempt, group)
    if (reason === undefined) continue
    const [first, second] = group
    if (second) suspects.push(group.slice(0, group.length / 2), group.slice(group.length / 2))
    else if (first) bad.set(first, reason)
  }
  return new Map()
}

async function tryOut({ ctx, lease }: Job, attempt: Attempt, targetIds: string[]): Promise<string | undefined> {
  try {
    return await lease.transaction({ holdPast: attempt.instant }, async (tx, now) => {
      await publishCohort(tx, ctx, attempt, targetIds, now)
      throw ROLL_BACK
    })
  } catch (error) {
    if (error === ROLL_BACK) return undefined
    const reason = refusalByDatabase(error)
    if (reason === undefined) throw error
    return reason
  }
}

export function refusalByDatabase(error: unknown): string | undefined {
  const message = dataErrorMessage(error)
  return message === undefined ? undefined : `The database refused it: ${message}`
}
