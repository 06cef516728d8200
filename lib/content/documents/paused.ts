import { sql } from '@/lib/platform/db/sql'

/**
 * Whether the schedule `s` is armed, and held by its workspace's pause. What was asked for by hand is not, unless it
 * comes from a restored backup. The paused workspaces are read once, so that a cohort makes no look-up for each page.
 */
export const PAUSED = sql`(CASE WHEN s.workspace_id = ANY(ARRAY(SELECT workspace_id FROM pauses)) AND s.state = 'armed'
  THEN NOT s.by_hand OR EXISTS (
    SELECT FROM pauses WHERE workspace_id = s.workspace_id AND cause = 'restored' AND paused_at >= s.authorized_at)
  ELSE FALSE END)`

/** Whether the schedule `s` goes out with nobody's help. */
export const GOES_OUT = sql`(s.state = 'armed' AND NOT ${PAUSED})`

/** Whether the schedule `s` should have gone out by now. */
export const OVERDUE = sql`(${GOES_OUT} AND s.due_at < (SELECT utc_now()))`
