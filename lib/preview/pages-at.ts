import { sql, uuids, type Sql } from '@/lib/db/sql'
import { pagesAfter } from '@/lib/publishing/coming-pages'

/** The rows of `live_pages` in some collections, once the schedules `s` that `coming` picks have gone out. */
export function pagesAt(workspaceId: string, collectionIds: string[], coming: Sql): Sql {
  return sql`(SELECT * FROM ${pagesAfter(workspaceId, coming)} page WHERE collection_id = ANY(${uuids(collectionIds)}))`
}
