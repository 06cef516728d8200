import { sql, type Sql } from '@/lib/db/sql'

/** The date that a page carries, from its `planned_at` and `backdated`, its live row `l` and its document `d`. */
export const PUBLISHED_AT = sql`
  CASE WHEN backdated THEN planned_at ELSE coalesce(l.published_at, d.former_published_at, planned_at) END`

/** A workspace's rows of `live_pages` as they will be once the schedules that `coming` picks have gone out. */
export function pagesAfter(workspaceId: string, coming: Sql): Sql {
  return sql`(
    WITH coming AS (SELECT *, due_at AS planned_at FROM schedules s WHERE workspace_id = ${workspaceId}::uuid AND ${coming})
    SELECT document_id, workspace_id, collection_id, version_id, path, locale_tags, published_at, updated_at
    FROM live_pages p
    WHERE workspace_id = ${workspaceId}::uuid AND NOT EXISTS (SELECT FROM coming WHERE document_id = p.document_id)
    UNION ALL
    SELECT c.document_id, c.workspace_id, c.collection_id, c.version_id, v.path, v.locale_tags, ${PUBLISHED_AT}, planned_at
    FROM coming c JOIN versions v ON v.id = c.version_id JOIN documents d ON d.id = c.document_id
    LEFT JOIN live_pages l ON l.document_id = c.document_id
  )`
}
