import { enterAsSystem } from '@/lib/access/context'
import { log, reportUnexpected } from '@/lib/core/log'
import { isLockFailure } from '@/lib/db/errors'
import { openAttempt, type Attempt } from '@/lib/publishing/attempts'
import { announceDeployment } from '@/lib/publishing/cohort-hooks'
import type { NextCohort } from '@/lib/publishing/cohorts'
import { holdBack, type Setback } from '@/lib/publishing/hold-back'
import type { Runtime } from '@/lib/runtime/runtime'
import { commitCohort } from './commit-cohort'
import { findBadPages, refusalByDatabase } from './find-bad-pages'
import type { Job, Plan, Tally } from './job'
import { acquireLease, LeaseLost } from './lease'
import { planCohort } from './plan-cohort'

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

const LOCKED = 'Another database transaction kept one of its pages locked. End that transaction, then retry.'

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

async function attemptCohort(job: Job, plan: Plan): Promise<JobResult> {
  const { ctx, lease } = job
  const { cohort, objections } = plan
  const attempt = await lease.transaction({ holdPast: cohort.instant }, (tx) => openAttempt(tx, ctx, cohort))

  const passed = cohort.versionIds.filter((id) => !objections.has(id))
  const failed = objections.size > 0 ? await hold(job, attempt, { reasons: objections, apart: passed.length > 0 }) : 0
  if (passed.length === 0) return { published: 0, failed }

  try {
    const published = await commitCohort(job, plan, attempt, passed)
    return { published, failed, announce: () => announceDeployment(ctx, attempt.deploymentId) }
  } catch (error) {
    if (isInterruption(error, job.signal)) throw error
    return { published: 0, failed: failed + (await hold(job, attempt, await blame(job, attempt, passed, error))) }
  }
}

/** Pins a failed transaction on the pages that caused it, so that the next job takes the rest, or else on all of them. */
async function blame(job: Job, attempt: Attempt, versionIds: string[], error: unknown): Promise<Setback> {
  const refusal = refusalByDatabase(error)
  const bad = refusal ? await findBadPages(job, attempt, versionIds) : new Map<string, string>()
  if (bad.size > 0) return { reasons: bad, apart: bad.size < versionIds.length }
  const reason =
    refusal ?? (isLockFailure(error) ? LOCKED : reportUnexpected(error, { deploymentId: attempt.deploymentId }))
  return { reasons: new Map(versionIds.map((id) => [id, reason])), apart: false }
}

async function hold({ ctx, lease }: Job, attempt: Attempt, setback: Setback): Promise<number> {
  const { deploymentId, failed } = await lease.transaction({ holdPast: attempt.instant }, (tx) =>
    holdBack(tx, ctx, attempt, setback),
  )
  const [reason] = setback.reasons.values()
  const event = {
    workspace: ctx.workspace.slug,
    deploymentId,
    attempt: attempt.number,
    pages: setback.reasons.size,
    reason,
  }
  if (failed > 0) log.error(event, 'deployment failed')
  else log.warn(event, 'pages held back')
  return failed
}

function isInterruption(error: unknown, signal: AbortSignal): boolean {
  return error instanceof LeaseLost || (signal.aborted && error === signal.reason)
}
