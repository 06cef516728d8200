import { enterAsSystem } from '@/lib/identity/access/context'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { announceDeployment } from '@/lib/publishing/deployments/cohort-hooks'
import type { NextCohort } from '@/lib/publishing/deployments/cohorts'
import { beginAttempt } from '@/lib/publishing/deployments/transitions'
import { commitCohort } from './commit-cohort'
import type { Job, Plan, Tally } from './job'
import { acquireLease, LeaseLost, type Afterwards } from './lease'
import { planCohort } from './plan-cohort'
import { blame, hold, isInterruption } from './setbacks'

export interface Worker {
  runtime: Runtime
  /** Names this sweep in leases. */
  holder: string
  signal: AbortSignal
}

export interface JobResult extends Tally {
  /** Runs the after hooks. It is left to the caller, so that slow hooks do not hold up the workspace's next job. */
  announce?: () => Promise<void>
}

const NOTHING: Tally = { published: 0, failed: 0 }

/** Makes one attempt at a workspace's next cohort. Whatever it leaves undone is in the database, for the next job. */
export async function runJob({ runtime, holder, signal }: Worker, next: NextCohort, crowd: number): Promise<JobResult> {
  const lease = await acquireLease(runtime, next.workspaceId, holder)
  if (!lease) return NOTHING
  try {
    const job = { ctx: await enterAsSystem(runtime, next.workspaceId), lease, signal }
    const plan = await planCohort(job, next, crowd)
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

/** Counts an attempt, and holds back the pages that the before hook stopped. */
export async function openCohort(
  job: Job,
  { cohort, objections }: Omit<Plan, 'readyAt'>,
  afterwards: Afterwards,
): Promise<{ attempt: Attempt; passed: string[]; failed: number }> {
  const attempt = await job.lease.transaction(afterwards, (tx) => beginAttempt(tx, job.ctx, cohort))
  const passed = cohort.targetIds.filter((id) => !objections.has(id))
  const failed =
    objections.size > 0 ? await hold(job, attempt, { reasons: objections, othersGoAhead: passed.length > 0 }) : 0
  return { attempt, passed, failed }
}

async function attemptCohort(job: Job, plan: Plan): Promise<JobResult> {
  const { attempt, passed, failed } = await openCohort(job, plan, { holdPast: plan.cohort.instant })
  if (passed.length === 0) return { published: 0, failed }

  try {
    const published = await commitCohort(job, plan, attempt, passed)
    return { published, failed, announce: () => announceDeployment(job.ctx.db.sweep, job.ctx, attempt.deploymentId) }
  } catch (error) {
    if (isInterruption(error, job.signal)) throw error
    return { published: 0, failed: failed + (await hold(job, attempt, await blame(job, attempt, passed, error))) }
  }
}
