import { sql } from '@/lib/platform/db/sql'

/** Who asked for the version of the schedule `s`, or for its takedown. Who asked for its time is `authorized_by`. */
export const TEXT_REQUESTER = sql`coalesce(s.text_requested_by, s.scheduled_by)`

/**
 * The one person who cannot take the next step in approving the request `s`. The text comes first, and its requester
 * never accepts it. Then comes the time, with the same rule. A token or a pipeline counts as its owner.
 */
export const BARRED_USER_ID = sql`(CASE WHEN s.text_accepted_by IS NULL THEN ${TEXT_REQUESTER} ELSE s.authorized_by END->>'userId')`

/** The user ids of the people behind the schedule `s`. */
export const OWNER_IDS = sql`array_remove(
  ARRAY[s.scheduled_by->>'userId', s.authorized_by->>'userId', s.text_requested_by->>'userId'], NULL)`

/** How far the request `s` has come, as an `Approval` without `accepts`. Null if it is no request. */
export const REQUEST_JSON = sql`CASE WHEN s.state = 'needs_approval' THEN jsonb_build_object(
  'textRequestedBy', ${TEXT_REQUESTER} - 'userId', 'textAcceptedBy', s.text_accepted_by - 'userId',
  'timeRequestedBy', s.authorized_by - 'userId',
  'oneRequester', ${TEXT_REQUESTER}->>'userId' IS NOT DISTINCT FROM s.authorized_by->>'userId') END`
