import type { Content } from '@/lib/content/documents/content'
import { contentColumns } from '@/lib/content/documents/document-view'
import type { ScheduleState } from '@/lib/content/documents/pending'
import { isKept } from '@/lib/content/documents/schedule-progress'
import type { Status } from '@/lib/content/documents/status'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { batches } from '@/lib/platform/batches'
import { iso, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { keptDate } from '@/lib/publishing/deployments/page-dates'
import type { ROLES } from '@/lib/transfer/import/presstime/format'

/** Few enough for memory, since a document may have three versions of a megabyte each. */
const BATCH_DOCUMENTS = 100

interface ExportedSchedule {
  at: string
  timeZone: string
  state: ScheduleState
  kept: boolean
}

/** A version that is live, scheduled or current, with its document's dates and schedules. */
export interface UsedVersion extends Content {
  documentId: string
  role: (typeof ROLES)[number]
  isCurrent: boolean
  status: Status
  set: string | null
  sourceId: string | null
  publishedAt: string | null
  updatedAt: string | null
  publish: ExportedSchedule | null
  unpublish: ExportedSchedule | null
  imageIds: string[]
}

/** A collection's versions in use. A batch is one statement, so a document is never half before and half after a change. */
export async function* readVersions(ctx: Context, collectionId: string): AsyncGenerator<UsedVersion> {
  const seesSlots = collectionIdsWhereMay(ctx, 'publish').includes(collectionId)
  const schedule = (kind: string): Sql =>
    sql`schedules s WHERE document_id = d.id AND kind = ${kind}::schedule_kind AND ${seesSlots}`
  const slot = (kind: string): Sql => sql`(
    SELECT json_build_object('at', ${iso(sql`due_at`)}, 'timeZone', time_zone, 'state', state, 'kept', ${isKept('s')})
    FROM ${schedule(kind)})`

  const documents = await ctx.db.client.$queryRaw<{ id: string }[]>`
    SELECT id FROM documents WHERE collection_id = ${collectionId}::uuid ORDER BY id`
  for (const batch of batches(documents, BATCH_DOCUMENTS)) {
    yield* await ctx.db.client.$queryRaw<UsedVersion[]>`
      SELECT d.id AS "documentId", used.role, v.id = d.current_version_id AS "isCurrent", v.status::text, v.path,
        (SELECT name FROM document_sets WHERE id = d.set_id) AS set, v.source_id AS "sourceId", ${contentColumns('v')},
        ${iso(keptDate('dating', { live: sql`l`, document: sql`d` }))} AS "publishedAt", ${iso(sql`l.updated_at`)} AS "updatedAt",
        ${slot('publish')} AS publish, ${slot('unpublish')} AS unpublish,
        ARRAY(SELECT image_id::text FROM image_uses WHERE version_id = v.id) AS "imageIds"
      FROM documents d
      LEFT JOIN LATERAL (SELECT * FROM live_pages WHERE document_id = d.id LIMIT 1) l ON TRUE
      CROSS JOIN LATERAL (SELECT (SELECT redate FROM ${schedule('publish')}) IS TRUE AS redate) dating
      CROSS JOIN LATERAL (
        SELECT DISTINCT ON (id) * FROM (VALUES
          (1, 'live', l.version_id), (2, 'scheduled', (SELECT version_id FROM ${schedule('publish')})), (3, 'draft', d.current_version_id)
        ) role(place, role, id) WHERE id IS NOT NULL ORDER BY id, place
      ) used
      CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = used.id LIMIT 1) v
      WHERE d.id = ANY(${uuids(batch.map(({ id }) => id))})
      ORDER BY d.id, used.place`
  }
}
