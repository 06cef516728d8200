import { sql, type Sql } from '@/lib/platform/db/sql'

/** Whether confirming the schedule `s` would arm the current version, and not its own. */
export const TAKES_CURRENT = sql`(s.kind = 'publish' AND s.state = 'needs_reconfirm' AND NOT s.kept)`

/** The version that a takedown of this document would remove: the live one, or else the one that is to go live. */
export function versionRemoved(documentId: Sql): Sql {
  return sql`coalesce((SELECT version_id FROM live_pages WHERE document_id = ${documentId}),
    (SELECT version_id FROM schedules WHERE document_id = ${documentId} AND kind = 'publish' AND (state <> 'needs_reconfirm' OR kept)),
    (SELECT current_version_id FROM documents WHERE id = ${documentId}))`
}

/** The version that the schedule `s` publishes or removes. */
export const VERSION_CONCERNED = sql`coalesce(s.version_id, ${versionRemoved(sql`s.document_id`)})`

export const TITLE_CONCERNED = sql`(SELECT title FROM versions WHERE id = ${VERSION_CONCERNED})`
