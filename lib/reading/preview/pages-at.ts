import { sql, uuids, type Fragment, type Sql } from '@/lib/platform/db/sql'
import { clockReading, DAY_MS } from '@/lib/platform/time/wall-time'
import { keptDate } from '@/lib/publishing/deployments/page-dates'

/**
 * The rows of `live_pages` in some collections once the schedules that `coming` picks have gone out, in two parts: the
 * pages that stay, and those that arrive. `coming` must pick no schedule outside those collections. `pagesAfter` gives
 * the same rows, but is made to be read whole: an index page of 100,000 took 340 ms with it.
 */
export function pagesAt(collectionIds: string[], coming: Fragment, arriving: Sql): Sql[] {
  // `IS TRUE` keeps the subquery a look-up by document, and a filter on the index's order. As an anti-join, the planner
  // sorts every live page.
  const staying = sql`(
    SELECT document_id, workspace_id, collection_id, version_id, path, locale_tags, published_at, updated_at
    FROM live_pages l WHERE collection_id = ANY(${uuids(collectionIds)})
      AND (NOT EXISTS (SELECT FROM schedules s WHERE s.document_id = l.document_id AND (${coming('s')}) IS TRUE)) IS TRUE)`
  return [staying, arriving]
}

/**
 * The pages that one release's items bring, as if it went out at `date`. Unlike `arrivingPages`, it reads neither the
 * release's time nor any other schedule, and so can tell nothing of them.
 */
export function untimedPages(items: Fragment, versionOf: Fragment, date: Date): Sql {
  return sql`(
    SELECT s.document_id, s.workspace_id, s.collection_id, ${versionOf('s')} AS version_id, v.path, v.locale_tags,
      coalesce(${keptDate('s', { live: sql`l`, document: sql`d` })}, ${date}::timestamp) AS published_at, ${date}::timestamp AS updated_at
    FROM schedules s
    LEFT JOIN versions v ON v.id = ${versionOf('s')}
    LEFT JOIN documents d ON d.id = s.document_id
    LEFT JOIN live_pages l ON l.document_id = s.document_id
    WHERE s.version_id IS NOT NULL AND ${items('s')})`
}

/**
 * The date of a new page whose time is not known: the end of today. It sorts above every live page and, unlike
 * the present, stays the same from one page of a list to the next.
 */
export function standInDate(now: Date, zone: string): Date {
  const rest = DAY_MS - (clockReading(now, zone).getTime() % DAY_MS) - 1
  return new Date(now.getTime() + rest)
}
