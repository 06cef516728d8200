import type { Runtime } from '@/lib/platform/runtime'
import type { NextCohort } from '@/lib/publishing/deployments/cohorts'

const SHORTEST_LEAD_MS = 400
const LONGEST_LEAD_MS = 30_000
/** About seven times what a page takes to write on two cores; see docs/reference/performance.md. */
const WRITE_MS_PER_PAGE = 0.5
const READ_MS_PER_PAGE = 0.05
const HOOK_MS_PER_PAGE = 10
const LONGEST_HOOK_LEAD_MS = 120_000
const OPEN_MS_PER_WORKSPACE = 12
const WRITE_MS_PER_WORKSPACE = 12

/** A larger cohort has a transaction to itself, since others would be late with it if it overran its lead. */
export const LARGEST_SHARING_COHORT = 1_000

/** How long before their instant the transaction of `cohorts` with `pages` in all begins. Edits to those pages wait for this long. */
export function writeLeadMs({ db }: Runtime, pages: number, cohorts = 1): number {
  // The embedded database writes at the instant.
  const writeMs = db.embedded ? 0 : pages * WRITE_MS_PER_PAGE + (cohorts - 1) * WRITE_MS_PER_WORKSPACE
  return Math.min(SHORTEST_LEAD_MS + writeMs, LONGEST_LEAD_MS)
}

/** How much earlier a cohort makes the others of its instant start. Their sum is a cohort's `crowdMs`. */
export function crowdingMs(size: number): number {
  return OPEN_MS_PER_WORKSPACE + (size > LARGEST_SHARING_COHORT ? 0 : WRITE_MS_PER_WORKSPACE + size * WRITE_MS_PER_PAGE)
}

/** How long before its instant a cohort is fixed and its deployment opened. */
export function openLeadMs(runtime: Runtime, size: number, crowdMs: number): number {
  return writeLeadMs(runtime, size) + Math.min(size * READ_MS_PER_PAGE + crowdMs, 2 * LONGEST_LEAD_MS)
}

/** How long before its instant a cohort's job starts: early enough that one hook timing out makes no other page late. */
export function jobLeadMs(runtime: Runtime, { size, dueAt, readyAt }: NextCohort, crowdMs: number): number {
  // A retry has no instant to meet, and a lead would only eat the pause before it.
  if (readyAt > dueAt) return 0
  const { hooks, hookTimeoutSeconds } = runtime.config
  const hookLead = Math.min(hookTimeoutSeconds * 1000 + size * HOOK_MS_PER_PAGE, LONGEST_HOOK_LEAD_MS)
  return openLeadMs(runtime, size, crowdMs) + (hooks.beforeStatusChange ? hookLead : 0)
}
