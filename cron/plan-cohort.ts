import { runBeforeHooksOnTargets } from '@/lib/publishing/deployments/cohort-hooks'
import {
  asInitiator,
  findNextCohorts,
  readCohort,
  type Cohort,
  type NextCohort,
} from '@/lib/publishing/deployments/cohorts'
import { cancelOvertakenByTakedown, findOvertakenByTakedown } from '@/lib/publishing/deployments/due-takedowns'
import type { CohortPlan, Job } from './job'
import { openLeadMs } from './lead'
import { POLL_MS, sleepUnlessAborted } from './wait'

/** Fixes the cohort's pages and asks the before hook about each. Null if it is no longer the one to publish. */
export async function planCohort(job: Job, next: NextCohort, crowdMs: number): Promise<CohortPlan | null> {
  const early = await readPlan(job, next)
  if (!early || !job.ctx.config.hooks.beforeStatusChange) return early

  const objections = await askBeforeHook(job, early.cohort)
  if (early.cohort.readyInMs <= 0) return { ...early, objections }

  // The hooks ran well ahead and locked nothing, so pages may have joined or left since.
  const plan = (await staysNext(job, next, crowdMs)) ? await readPlan(job, next) : null
  if (!plan) return null
  const asked = new Set(early.cohort.targetIds)
  const joined = plan.cohort.targetIds.filter((id) => !asked.has(id))
  const members = new Set(plan.cohort.targetIds)
  const all = [...objections, ...(await askBeforeHook(job, { ...plan.cohort, targetIds: joined }))]
  return { ...plan, objections: new Map(all.filter(([id]) => members.has(id))) }
}

/** Reads a cohort. If it is due, first cancels the schedules that a due takedown has overtaken. */
export async function readSettledCohort({ ctx, lease }: Job, next: NextCohort): Promise<Cohort | null> {
  const overtaken = next.readyInMs <= 0 ? await findOvertakenByTakedown(ctx.db.sweep, ctx) : []
  if (overtaken.length > 0) await lease.transaction('keep', (tx) => cancelOvertakenByTakedown(tx, ctx, overtaken))
  return readCohort(ctx.db.sweep, ctx, next)
}

export function askBeforeHook({ ctx, signal }: Job, cohort: Cohort): Promise<Map<string, string>> {
  return runBeforeHooksOnTargets(ctx.db.sweep, asInitiator(ctx, cohort), cohort.targetIds, signal)
}

async function readPlan(job: Job, next: NextCohort): Promise<CohortPlan | null> {
  const cohort = await readSettledCohort(job, next)
  return cohort && { cohort, readyAt: performance.now() + cohort.readyInMs, objections: new Map() }
}

/** Waits for the cohort's lead. False if another cohort comes due sooner meanwhile. */
async function staysNext({ ctx, signal }: Job, next: NextCohort, crowdMs: number): Promise<boolean> {
  for (;;) {
    const [current] = await findNextCohorts(ctx.db.sweep, next.readyAt, next)
    if (current?.readyAt.getTime() !== next.readyAt.getTime()) return false
    const wait = current.readyInMs - openLeadMs(ctx, current.size, crowdMs)
    if (wait <= 0) return true
    signal.throwIfAborted()
    await sleepUnlessAborted(Math.min(wait, POLL_MS), signal)
  }
}
