import { fragment, sql } from '@/lib/platform/db/sql'

/**
 * Whether a schedule is armed, and stopped by its workspace's pause. A change by hand is stopped only if it comes from a
 * restored backup. The paused workspaces are read once, so that a cohort makes no look-up for each page.
 */
export const isPaused = fragment(
  (s) => sql`(CASE WHEN ${s}.workspace_id = ANY(ARRAY(SELECT workspace_id FROM pauses)) AND ${s}.state = 'armed'
    THEN NOT ${s}.by_hand OR EXISTS (
      SELECT FROM pauses WHERE workspace_id = ${s}.workspace_id AND cause = 'restored' AND paused_at >= ${s}.authorized_at)
    ELSE FALSE END)`,
)

/** Whether a schedule goes out with nobody's help. */
export const goesOut = fragment((s) => sql`(${s}.state = 'armed' AND NOT ${isPaused(s)})`)

/** Whether a schedule should have gone out by now. */
export const isOverdue = fragment((s) => sql`(${goesOut(s)} AND ${s}.due_at < (SELECT utc_now()))`)

/** Whether a schedule is past its instant only because its site is being built, or is just about to be. */
export const waitsForBuild = fragment(
  (s) => sql`(${isOverdue(s)} AND ${s}.last_error IS NULL AND (
    ${s}.by_hand AND ${s}.authorized_at > (SELECT utc_now() - interval '5 seconds')
    OR ${s}.workspace_id IN (SELECT workspace_id FROM builds JOIN leases USING (workspace_id)
      WHERE state IN ('queued', 'building', 'waiting', 'decided') AND expires_at > (SELECT utc_now() - interval '5 seconds'))))`,
)
