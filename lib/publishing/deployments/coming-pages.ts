import { sql, type Sql } from '@/lib/platform/db/sql'

/** The date that a page had before the deployment `reverts_id`, if there is one, changed the document `d`. */
export function dateBeforeUndone(date: 'published_at' | 'updated_at'): Sql {
  const column = date === 'published_at' ? sql`previous_published_at` : sql`previous_updated_at`
  return sql`(SELECT ${column} FROM deployment_pages WHERE deployment_id = reverts_id AND document_id = d.id)`
}

/** The date that a page goes on carrying, if any, from its `redate`, its live row `l` and its document `d`. */
export const KEPT_DATE = sql`coalesce(l.published_at, CASE WHEN NOT redate THEN d.former_published_at END)`

/** The date that a page carries, from those and its `planned_at`, `backdated` and `reverts_id`. */
export const PUBLISHED_AT = sql`
  CASE WHEN reverts_id IS NOT NULL THEN ${dateBeforeUndone('published_at')} WHEN backdated THEN planned_at
    ELSE coalesce(${KEPT_DATE}, planned_at) END`

/** The date of its last change, for a page that has yet to go out. */
export const COMING_UPDATED_AT = sql`CASE WHEN reverts_id IS NULL THEN planned_at ELSE ${dateBeforeUndone('updated_at')} END`

/** A workspace's rows of `live_pages` as they will be once the schedules that `coming` picks have gone out. */
export function pagesAfter(workspaceId: string, coming: Sql): Sql {
  return sql`(
    WITH coming AS (SELECT *, due_at AS planned_at FROM schedules s WHERE workspace_id = ${workspaceId}::uuid AND ${coming})
    SELECT document_id, workspace_id, collection_id, version_id, path, locale_tags, published_at, updated_at
    FROM live_pages p
    WHERE workspace_id = ${workspaceId}::uuid AND NOT EXISTS (SELECT FROM coming WHERE document_id = p.document_id)
    UNION ALL
    SELECT c.document_id, c.workspace_id, c.collection_id, c.version_id, v.path, v.locale_tags, ${PUBLISHED_AT},
      ${COMING_UPDATED_AT}
    FROM coming c JOIN versions v ON v.id = c.version_id JOIN documents d ON d.id = c.document_id
    LEFT JOIN live_pages l ON l.document_id = c.document_id
    WHERE NOT EXISTS (SELECT FROM coming WHERE document_id = c.document_id AND version_id IS NULL)
  )`
}
