import { crc32 } from 'node:zlib'
import { pathSchema } from '@/lib/content/documents/content-schema'
import { deliverableSchema, type DeliverableInput } from '@/lib/planning/create-deliverables'
import { isVisibleDeliverable } from '@/lib/planning/list-deliverables'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { describeIssues } from '@/lib/platform/parse'
import { dayOf } from '@/lib/platform/time/wall-time'
import { digest, titleKey, type CalendarRow, type ImportedDeliverable } from './import-records'
import { isPage, stopRow, type ImportRun, type OpenRow } from './row'

export function calendarRowOf({ fileName }: Pick<ImportRun, 'fileName'>, row: OpenRow): CalendarRow {
  const { entry, item, work } = row
  const time = entry.intent.time ?? (entry.kind === 'textless' ? entry.cancelled?.time : undefined)
  return {
    title: entry.title ?? item.title ?? entry.path ?? '',
    slug: isPage(row) && row.entry.matchesByTitle ? null : (pathSchema.safeParse(entry.path).data ?? null),
    day: time ? dayOf(time.at, time.timeZone) : null,
    documentId: work.document?.id ?? work.elsewhere?.documentId ?? null,
    row: entry.row,
    file: crc32(fileName),
  }
}

/** Checks a row's title and day. If a deliverable cannot have them, it stops the row with the cause and gives nothing. */
export function checkedDeliverable(row: OpenRow, { title, day }: CalendarRow): DeliverableInput | undefined {
  const { data, error } = deliverableSchema.safeParse({ title, day })
  if (error) stopRow(row, 'error', describeIssues(error.issues))
  return data
}

/** The key has the day too, so that a title that recurs, such as a newsletter's, makes a deliverable for each of its days. */
export function deliverableKeyOf({ title, day }: Pick<CalendarRow, 'title' | 'day'>): string {
  return digest('plan', titleKey(title), day)
}

export function readImportedDeliverables({ ctx }: ImportRun): Promise<ImportedDeliverable[]> {
  return ctx.db.client.$queryRaw`
    SELECT p.id, p.title, p.day::text, p.document_id AS "documentId", m.collection_id AS "collectionId", m.key, m.origin AS from,
      (SELECT path FROM collections WHERE id = p.collection_id) AS collection
    FROM import_marks m, deliverables p WHERE ${isVisibleDeliverable('p', ctx)} AND p.id = m.deliverable_id ORDER BY p.day, p.id`
}

export async function writeDeliverableRecords(
  tx: Queryable,
  deliverables: Pick<ImportedDeliverable, 'id' | 'collectionId' | 'key' | 'from'>[],
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO import_marks (deliverable_id, collection_id, key, origin)
    SELECT * FROM jsonb_to_recordset(${jsonb(deliverables)}) AS given(id uuid, "collectionId" uuid, key text, "from" jsonb)
    WHERE EXISTS (SELECT FROM deliverables WHERE id = given.id)
    ON CONFLICT (collection_id, key) DO UPDATE SET origin = excluded.origin`
}
