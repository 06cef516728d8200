import { sql, uuids, type Fragment, type Sql } from '@/lib/platform/db/sql'
import { plannedUpdatedAt, publishedAtAfter } from '@/lib/publishing/deployments/page-dates'

/**
 * The rows of `live_pages` in some collections once the schedules that `coming` picks have gone out, in two parts: the
 * pages that stay, and those that arrive. `coming` must pick no schedule outside those collections. `pagesAfter` gives
 * the same rows, but is made to be read whole: an index page of 100,000 took 340 ms with it.
 */
export function pagesAt(collectionIds: string[], coming: Fragment): Sql[] {
  // `IS TRUE` keeps the subquery a filter on the index's order. As an anti-join, the planner sorts every live page.
  const staying = sql`(
    SELECT document_id, workspace_id, collection_id, version_id, path, locale_tags, published_at, updated_at
    FROM live_pages l WHERE collection_id = ANY(${uuids(collectionIds)})
      AND (NOT EXISTS (SELECT FROM schedules s WHERE s.document_id = l.document_id AND ${coming('s')})) IS TRUE)`
  // Outer joins, which the planner drops when nothing is read from them, as in a count.
  const arriving = sql`(
    SELECT c.document_id, c.workspace_id, c.collection_id, c.version_id, v.path, v.locale_tags,
      ${publishedAtAfter('c', { live: sql`l`, document: sql`d` })} AS published_at,
      ${plannedUpdatedAt('c')} AS updated_at
    FROM (SELECT *, due_at AS planned_at FROM schedules s WHERE s.version_id IS NOT NULL AND ${coming('s')}) c
    LEFT JOIN versions v ON v.id = c.version_id
    LEFT JOIN documents d ON d.id = c.document_id
    LEFT JOIN live_pages l ON l.document_id = c.document_id
    WHERE (NOT EXISTS (
      SELECT FROM schedules s WHERE s.document_id = c.document_id AND s.version_id IS NULL AND ${coming('s')})) IS TRUE)`
  return [staying, arriving]
}
