import type { Context } from '@/lib/identity/access/context'
import type { Cohort } from '@/lib/publishing/deployments/cohorts'
import type { Lease } from './lease'

/** One attempt at one workspace's next cohort, under its lease. */
export interface Job {
  ctx: Context
  lease: Lease
  /** Aborted when the server is stopping. */
  signal: AbortSignal
}

export interface Plan {
  cohort: Cohort
  /** When it may commit, on `performance.now()`'s clock. That decides only when to begin: the database has the last word. */
  readyAt: number
  /** The targets that the before hook stopped, with its reasons. */
  objections: Map<string, string>
}

/** In pages. `failed` counts those that have used up their quick attempts. */
export interface Tally {
  published: number
  failed: number
}
