import type { Runtime } from '@/lib/platform/runtime'
import type { NextCohort } from '@/lib/publishing/deployments/cohorts'

const SHORTEST_LEAD_MS = 400
const LONGEST_LEAD_MS = 30_000
/** About seven times what a page takes to write on two cores; see docs/reference/performance.md. */
const WRITE_MS_PER_PAGE = 0.5
const READ_MS_PER_PAGE = 0.05
const HOOK_MS_PER_PAGE = 10
const LONGEST_HOOK_LEAD_MS = 120_000
const OPEN_MS_PER_WORKSPACE = 15

/** How long before its instant a cohort's transaction begins. Edits to its pages wait for this long. */
export function writeLeadMs({ db }: Runtime, size: number): number {
  // The embedded database writes at the instant.
  return Math.min(SHORTEST_LEAD_MS + (db.embedded ? 0 : size * WRITE_MS_PER_PAGE), LONGEST_LEAD_MS)
}

/** How long before its instant a cohort is fixed and its deployment opened. `crowd` is how many other workspaces share it. */
export function openLeadMs(runtime: Runtime, size: number, crowd: number): number {
  return writeLeadMs(runtime, size) + Math.min(size * READ_MS_PER_PAGE + crowd * OPEN_MS_PER_WORKSPACE, LONGEST_LEAD_MS)
}

/** How long before its instant a cohort's job starts: early enough that one hook timing out makes no other page late. */
export function jobLeadMs(runtime: Runtime, { size, dueAt, readyAt }: NextCohort, crowd: number): number {
  // A retry has no instant to meet, and a lead would only eat the pause before it.
  if (readyAt > dueAt) return 0
  const { hooks, hookTimeoutSeconds } = runtime.config
  const hookLead = Math.min(hookTimeoutSeconds * 1000 + size * HOOK_MS_PER_PAGE, LONGEST_HOOK_LEAD_MS)
  return openLeadMs(runtime, size, crowd) + (hooks.beforeStatusChange ? hookLead : 0)
}
