import { sql, uuids, type Fragment, type Sql } from '@/lib/platform/db/sql'
import { arrivingPages } from '@/lib/publishing/deployments/coming-pages'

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
  return [staying, arrivingPages(coming)]
}
