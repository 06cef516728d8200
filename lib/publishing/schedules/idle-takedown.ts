import { sql } from '@/lib/platform/db/sql'

/**
 * Whether the schedule `s` is a takedown that will find no page to remove: the page is not live, and nothing that is
 * armed puts it up first. `IS TRUE` keeps the planner on the look-up by document.
 */
export const IS_IDLE = sql`(CASE WHEN s.kind <> 'unpublish' THEN FALSE
  WHEN (SELECT TRUE FROM live_pages WHERE document_id = s.document_id) THEN FALSE
  ELSE s.due_at <= (SELECT utc_now()) OR (
    SELECT count(*) = 0 FROM schedules WHERE document_id = s.document_id AND (state = 'armed' AND version_id IS NOT NULL) IS TRUE)
  END)`
