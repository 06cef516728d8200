import type { Context } from '@/lib/identity/access/context'
import type { Cohort } from '@/lib/publishing/deployments/cohorts'
import { LeaseLost, type Lease } from './lease'

/** One attempt at one workspace's next cohort, under its lease. */
export interface Job {
  ctx: Context
  lease: Lease
  /** Aborted when the server is stopping. */
  signal: AbortSignal
}

export interface CohortPlan {
  cohort: Cohort
  /** When the cohort may commit, on `performance.now()`'s clock. It says when to begin: the commit waits for the database's clock. */
  readyAt: number
  /** The targets that the before hook stopped, with its reasons. */
  objections: Map<string, string>
}

/** A count of pages. `failed` counts those that have used up their quick attempts. */
export interface Tally {
  published: number
  failed: number
}

/** Whether a job was cut short by a takeover or a shutdown, neither of which counts as a failure. */
export function isInterruption(error: unknown, signal: AbortSignal): boolean {
  return error instanceof LeaseLost || (signal.aborted && error === signal.reason)
}
