import { sql } from '@/lib/platform/db/sql'
import { OVERDUE } from './paused'

/** Whether the schedule `s` is past its instant only because its site is being built, or is just about to be. */
export const WAITS_FOR_BUILD = sql`(${OVERDUE} AND s.last_error IS NULL AND (
  s.by_hand AND s.authorized_at > (SELECT utc_now() - interval '5 seconds')
  OR s.workspace_id IN (SELECT workspace_id FROM builds JOIN leases USING (workspace_id)
    WHERE state IN ('queued', 'building', 'waiting', 'decided') AND expires_at > (SELECT utc_now() - interval '5 seconds'))))`
