import { revertsIdOf } from '@/lib/content/documents/schedule-progress'
import { placeOf } from '@/lib/content/documents/timeline-sql'
import { sql, type Fragment, type Sql } from '@/lib/platform/db/sql'
import { dateBeforeUndone, plannedUpdatedAt, publishedAtAfter } from './page-dates'

/**
 * The rows that `live_pages` gains once the schedules that `coming` picks have gone out: for each page, its last such
 * change, unless that is a takedown. An item with no date is taken to go out at `undatedAt`.
 */
export function arrivingPages(coming: Fragment, undatedAt: Date | null = null): Sql {
  const changes = sql`(
    SELECT *, coalesce(due_at, ${undatedAt}::timestamp) AS planned_at, ${revertsIdOf('s')} AS reverts_id
    FROM schedules s WHERE s.version_id IS NOT NULL AND ${coming('s')})`
  const steps = sql`${changes} step WHERE step.document_id = c.document_id`
  // After several changes a page has the date of the last that sets one, or else its own, or else that of the first.
  const dateAfterSeveral = sql`coalesce(
    (SELECT CASE WHEN reverts_id IS NULL THEN planned_at ELSE ${dateBeforeUndone('step', 'published')} END FROM ${steps}
      AND (reverts_id IS NOT NULL OR backdated OR redate AND NOT previous_is_live) ORDER BY ${placeOf('step')} DESC LIMIT 1),
    l.published_at, d.former_published_at, (SELECT min(planned_at) FROM ${steps}))`
  // Outer joins, which the planner drops when nothing is read from them, as in a count.
  return sql`(
    SELECT c.document_id, c.workspace_id, c.collection_id, c.version_id, v.path, v.locale_tags,
      CASE WHEN (SELECT count(*) > 1 FROM schedules WHERE document_id = c.document_id) THEN ${dateAfterSeveral}
        ELSE ${publishedAtAfter('c', { live: sql`l`, document: sql`d` })} END AS published_at,
      ${plannedUpdatedAt('c')} AS updated_at
    FROM ${changes} c
    LEFT JOIN versions v ON v.id = c.version_id
    LEFT JOIN documents d ON d.id = c.document_id
    LEFT JOIN live_pages l ON l.document_id = c.document_id
    WHERE (NOT EXISTS (
      SELECT FROM schedules s WHERE s.document_id = c.document_id AND (${placeOf('s')} > ${placeOf('c')}) IS TRUE AND ${coming('s')})) IS TRUE)`
}
