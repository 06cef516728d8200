import type { Content } from '@/lib/content/documents/content'
import { contentColumns } from '@/lib/content/documents/document-view'
import type { ScheduleState } from '@/lib/content/documents/pending'
import { isKept } from '@/lib/content/documents/schedule-progress'
import type { Status } from '@/lib/content/documents/status'
import { placeOf } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { batches } from '@/lib/platform/batches'
import { iso, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { keptDate } from '@/lib/publishing/deployments/page-dates'
import { reviewedStatus } from '@/lib/publishing/releases/readiness'
import type { ExportedPage } from '@/lib/transfer/import/presstime/format'

/** Few enough for memory, since a document may have three versions of a megabyte each. */
const BATCH_DOCUMENTS = 100

interface ExportedSchedule {
  at: string
  timeZone: string
  state: ScheduleState
  kept: boolean
  /** A release changes the page before it does. */
  afterRelease: boolean
}

/** A version that is live, scheduled, current or in a release, with its document's dates and schedules. */
export interface UsedVersion extends Content {
  id: string
  documentId: string
  role: ExportedPage['presstime']['role']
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
    SELECT json_build_object('at', ${iso(sql`due_at`)}, 'timeZone', time_zone, 'state', state, 'kept', ${isKept('s')}, 'afterRelease', (
      SELECT count(*) > 0 FROM schedules item WHERE document_id = d.id AND (kind IS NULL AND ${placeOf('item')} < ${placeOf('s')}) IS TRUE))
    FROM ${schedule(kind)})`

  const documents = await ctx.db.client.$queryRaw<{ id: string }[]>`
    SELECT id FROM documents WHERE collection_id = ${collectionId}::uuid ORDER BY id`
  for (const batch of batches(documents, BATCH_DOCUMENTS)) {
    yield* await ctx.db.client.$queryRaw<UsedVersion[]>`
      SELECT v.id, d.id AS "documentId", used.role, v.id = d.current_version_id AS "isCurrent", v.status::text, v.path,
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

/** Versions that only releases use, each with its collection's path. One that has been live has passed its review. */
export async function* readReleaseVersions(
  ctx: Context,
  ids: string[],
): AsyncGenerator<UsedVersion & { collection: string }> {
  for (const batch of batches(ids, BATCH_DOCUMENTS)) {
    yield* await ctx.db.client.$queryRaw<(UsedVersion & { collection: string })[]>`
      SELECT v.id, v.document_id AS "documentId", 'release' AS role, FALSE AS "isCurrent", ${reviewedStatus('v')}::text AS status,
        v.path, NULL AS set, v.source_id AS "sourceId", ${contentColumns('v')},
        NULL AS "publishedAt", NULL AS "updatedAt", NULL AS publish, NULL AS unpublish,
        ARRAY(SELECT image_id::text FROM image_uses WHERE version_id = v.id) AS "imageIds",
        (SELECT c.path FROM documents d JOIN collections c ON c.id = d.collection_id WHERE d.id = v.document_id) AS collection
      FROM versions v WHERE v.id = ANY(${uuids(batch)}) ORDER BY v.id`
  }
}
