import type { ScheduleKind } from '@/lib/content/documents/pending'
import { iso, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { TITLE_CONCERNED } from './version-concerned'

export function ofKind(kind: ScheduleKind, documents: { id: string }[]): Sql {
  return sql`s.document_id = ANY(${uuids(documents.map(({ id }) => id))}) AND s.kind = ${kind}::schedule_kind`
}

/** What the audit log records of each schedule `s` in `from`, for `recordEvents`. */
export function auditedSchedules(from: Sql, more: Sql): Sql {
  return sql`
    SELECT ARRAY[s.collection_id], s.document_id, ${TITLE_CONCERNED}, jsonb_strip_nulls(jsonb_build_object(
      'kind', s.kind, 'versionId', s.version_id, 'publishAt', ${iso(sql`s.due_at`)}, 'kept', nullif(s.kept, FALSE),
      'byHand', nullif(s.by_hand, FALSE), 'redate', nullif(s.redate, FALSE), 'revertsId', s.reverts_id) || ${more})
    FROM ${from}`
}
