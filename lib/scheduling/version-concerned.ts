import { sql } from '@/lib/db/sql'

/** The version that the schedule `s` publishes. For a takedown, the one that is live or, if none is, the current one. */
export const VERSION_CONCERNED = sql`coalesce(s.version_id,
  (SELECT version_id FROM live_pages WHERE document_id = s.document_id),
  (SELECT current_version_id FROM documents WHERE id = s.document_id))`

export const TITLE_CONCERNED = sql`(SELECT title FROM versions WHERE id = ${VERSION_CONCERNED})`
