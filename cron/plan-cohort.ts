import { vetTargets } from '@/lib/publishing/deployments/cohort-hooks'
import {
  asInitiator,
  findNextCohorts,
  readCohort,
  type Cohort,
  type NextCohort,
} from '@/lib/publishing/deployments/cohorts'
import { cancelOvertakenByTakedown, findOvertakenByTakedown } from '@/lib/publishing/deployments/due-takedowns'
import type { Job, Plan } from './job'
import { openLeadMs } from './lead'
import { pause, POLL_MS } from './wait'

/** Fixes the cohort's pages and asks the before hook about each. Null if it is no longer the one to publish. */
export async function planCohort(job: Job, next: NextCohort, crowd: number): Promise<Plan | null> {
  const early = await read(job, next)
  if (!early || !job.ctx.config.hooks.beforeStatusChange) return early

  const objections = await vetCohort(job, early.cohort)
  if (early.cohort.readyInMs <= 0) return { ...early, objections }

  // The hooks ran well ahead and locked nothing, so pages may have joined or left since.
  const plan = (await staysNext(job, next, crowd)) ? await read(job, next) : null
  if (!plan) return null
  const vetted = new Set(early.cohort.targetIds)
  const joined = plan.cohort.targetIds.filter((id) => !vetted.has(id))
  const members = new Set(plan.cohort.targetIds)
  const all = [...objections, ...(await vetCohort(job, { ...plan.cohort, targetIds: joined }))]
  return { ...plan, objections: new Map(all.filter(([id]) => members.has(id))) }
}

/** A cohort that is due may hold a page whose takedown is due too. That is settled first. */
export async function fixCohort({ ctx, lease }: Job, next: NextCohort): Promise<Cohort | null> {
  const overtaken = next.readyInMs <= 0 ? await findOvertakenByTakedown(ctx.db.sweep, ctx) : []
  if (overtaken.length > 0) await lease.transaction('keep', (tx) => cancelOvertakenByTakedown(tx, ctx, overtaken))
  return readCohort(ctx.db.sweep, ctx, next)
}

export function vetCohort({ ctx, signal }: Job, cohort: Cohort): Promise<Map<string, string>> {
  return vetTargets(ctx.db.sweep, asInitiator(ctx, cohort), cohort.targetIds, signal)
}

async function read(job: Job, next: NextCohort): Promise<Plan | null> {
  const cohort = await fixCohort(job, next)
  return cohort && { cohort, readyAt: performance.now() + cohort.readyInMs, objections: new Map() }
}

/** Waits for the cohort's lead, and gives way if something comes due sooner. */
async function staysNext({ ctx, signal }: Job, next: NextCohort, crowd: number): Promise<boolean> {
  for (;;) {
    const [current] = await findNextCohorts(ctx.db.sweep, next.readyAt, next)
    if (current?.readyAt.getTime() !== next.readyAt.getTime()) return false
    const wait = current.readyInMs - openLeadMs(ctx, current.size, crowd)
    if (wait <= 0) return true
    signal.throwIfAborted()
    await pause(Math.min(wait, POLL_MS), signal)
  }
}
