import { enterAsSystem } from '@/lib/identity/access/context'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { runAfterHooksOnDeployment } from '@/lib/publishing/deployments/cohort-hooks'
import type { NextCohort } from '@/lib/publishing/deployments/cohorts'
import { failuresOf } from '@/lib/publishing/deployments/fail-pages'
import { beginAttempt } from '@/lib/publishing/deployments/transitions'
import { commitCohort } from './commit-cohort'
import { diagnoseFailure, recordFailures } from './failures'
import { isInterruption, type CohortPlan, type Job, type Tally } from './job'
import { acquireLease, LeaseLost, type LeaseAfterCommit } from './lease'
import { planCohort } from './plan-cohort'

export interface Worker {
  runtime: Runtime
  /** Names this sweep in leases. */
  holder: string
  signal: AbortSignal
}

export interface JobResult extends Tally {
  /** Left to the caller, so that slow hooks do not hold up the workspace's next job. */
  runAfterHooks?: () => Promise<void>
}

const NOTHING: Tally = { published: 0, failed: 0 }

/** Makes one attempt at a workspace's next cohort. Whatever it leaves undone is in the database, for the next job. */
export async function runJob(
  { runtime, holder, signal }: Worker,
  next: NextCohort,
  crowdMs: number,
): Promise<JobResult> {
  const lease = await acquireLease(runtime, next.workspaceId, holder)
  if (!lease) return NOTHING
  try {
    const job = { ctx: await enterAsSystem(runtime, next.workspaceId), lease, signal }
    const plan = await planCohort(job, next, crowdMs)
    return plan ? await attemptCohort(job, plan) : NOTHING
  } catch (error) {
    if (!isInterruption(error, signal)) throw error
    log.warn(
      { workspaceId: next.workspaceId },
      error instanceof LeaseLost ? 'lease lost' : 'job left to the next sweep',
    )
    return NOTHING
  } finally {
    await lease.release()
  }
}

/** Counts an attempt, and fails the pages that the before hook stopped, with their releases. */
export async function beginCohortAttempt(
  job: Job,
  { cohort, objections }: Omit<CohortPlan, 'readyAt'>,
  afterwards: LeaseAfterCommit,
): Promise<{ attempt: Attempt; passed: string[]; failed: number }> {
  const attempt = await job.lease.transaction(afterwards, (tx) => beginAttempt(tx, job.ctx, cohort))
  const failures = await failuresOf(job.ctx.db.sweep, objections, cohort.targetIds)
  const passed = cohort.targetIds.filter((id) => !failures.reasons.has(id))
  const failed = objections.size > 0 ? await recordFailures(job, attempt, failures) : 0
  return { attempt, passed, failed }
}

async function attemptCohort(job: Job, plan: CohortPlan): Promise<JobResult> {
  const { attempt, passed, failed } = await beginCohortAttempt(job, plan, { holdPast: plan.cohort.instant })
  if (passed.length === 0) return { published: 0, failed }

  try {
    const { pages, deploymentIds } = await commitCohort(job, plan, attempt, passed)
    async function runAfterHooks(): Promise<void> {
      for (const id of deploymentIds) await runAfterHooksOnDeployment(job.ctx.db.sweep, job.ctx, id)
    }
    return { published: pages, failed, runAfterHooks }
  } catch (error) {
    if (isInterruption(error, job.signal)) throw error
    return {
      published: 0,
      failed: failed + (await recordFailures(job, attempt, await diagnoseFailure(job, attempt, passed, error))),
    }
  }
}
