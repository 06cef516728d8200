import { fragment, sql } from '@/lib/platform/db/sql'

/**
 * Whether a schedule is armed, and stopped by its workspace's pause. A change by hand is stopped only if it comes from a
 * restored backup. The paused workspaces are read once, so that a cohort makes no look-up for each page.
 */
export const isPaused = fragment(
  (s) => sql`(CASE WHEN ${s}.workspace_id = ANY(ARRAY(SELECT workspace_id FROM pauses)) AND ${s}.state = 'armed'
    THEN ${s}.trigger = 'instant' OR EXISTS (
      SELECT FROM pauses WHERE workspace_id = ${s}.workspace_id AND cause = 'restored' AND paused_at >= ${s}.authorized_at)
    ELSE FALSE END)`,
)

/** Whether a schedule is armed, and so is all of its release. */
export const isArmed = fragment(
  (s) =>
    sql`(${s}.state = 'armed' AND (${s}.release_id IS NULL OR ${s}.release_id <> ALL((SELECT held_releases())::uuid[])))`,
)

/** Whether a schedule goes out with nobody's help. */
export const goesOut = fragment((s) => sql`(${isArmed(s)} AND NOT ${isPaused(s)})`)

/** Whether a schedule should have gone out by now. */
export const isOverdue = fragment((s) => sql`(${goesOut(s)} AND ${s}.due_at < (SELECT utc_now()))`)

/** Whether a schedule is past its instant only because its site is being built, or is just about to be. */
export const waitsForBuild = fragment(
  (s) => sql`(${isOverdue(s)} AND ${s}.last_error IS NULL AND (
    ${s}.trigger = 'ready' AND ${s}.authorized_at > (SELECT utc_now() - interval '5 seconds')
    OR ${s}.workspace_id IN (SELECT workspace_id FROM builds JOIN leases USING (workspace_id)
      WHERE state IN ('queued', 'building', 'waiting', 'decided') AND expires_at > (SELECT utc_now() - interval '5 seconds'))))`,
)

/** Whether a schedule is a publication whose version is no longer the draft's, so that later saves leave it armed. */
export const isKept = fragment((s) => sql`(${s}.kind = 'publish' AND NOT ${s}.pins_draft)`)

/** The deployment that a schedule helps to undo. Null if it is no part of an undo. */
export const revertsIdOf = fragment(
  (s) =>
    sql`CASE WHEN ${s}.group_type = 'correction' THEN (SELECT reverts_id FROM releases WHERE id = ${s}.release_id) END`,
)

export const isUndo = fragment((s) => sql`(${s}.group_type = 'correction' AND ${s}.release_id IS NOT NULL)`)

const hasItemIn = fragment(
  (r, state: 'needs_reconfirm' | 'needs_approval') =>
    sql`(SELECT TRUE FROM schedules WHERE release_id = ${r}.id AND state <> 'armed' AND state = ${state}::schedule_state LIMIT 1)`,
)

/** A release's `ReleaseState`. One that the database has applied stays armed until its built site has it too. */
export const releaseState = fragment(
  (r) => sql`CASE
    WHEN ${r}.deployment_id IS NOT NULL THEN (
      SELECT CASE WHEN status IN ('live', 'superseded') THEN 'live' ELSE 'armed' END FROM deployments WHERE id = ${r}.deployment_id)
    WHEN ${r}.due_at IS NULL THEN 'planning'
    WHEN ${r}.suspension IS NOT NULL OR ${hasItemIn(r, 'needs_reconfirm')} THEN 'needs_reconfirm'
    WHEN ${hasItemIn(r, 'needs_approval')} THEN 'needs_approval' ELSE 'armed' END`,
)

/** A schedule's state or, for an item of a named release, that release's. */
export const groupState = fragment(
  (s) => sql`CASE WHEN ${s}.kind IS NOT NULL THEN ${s}.state::text
    ELSE (SELECT ${releaseState('its_release')} FROM releases its_release WHERE id = ${s}.release_id) END`,
)
