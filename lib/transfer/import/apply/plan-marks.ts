import { crc32 } from 'node:zlib'
import { pathSchema } from '@/lib/content/documents/content-schema'
import { deliverableSchema, type DeliverableInput } from '@/lib/planning/create-deliverables'
import { isVisibleDeliverable } from '@/lib/planning/list-deliverables'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { describeIssues } from '@/lib/platform/parse'
import { dayOf } from '@/lib/platform/time/wall-time'
import { digest, titleKey } from './marks'
import { isPage, stop, type OpenRow, type Run } from './row'

/** What a calendar's row said when its plan was made, or last followed it. */
export interface PlanRow {
  title: string
  slug: string | null
  /** Null for a cancelled row that gives none. */
  day: string | null
  documentId: string | null
  row: number
  /** A checksum of its file's name. */
  file: number
}

/** A plan that an import made, as it stands. */
export interface ImportedPlan {
  id: string
  title: string
  day: string
  documentId: string | null
  collection: string | null
  /** The collection that its calendar was imported into. */
  collectionId: string
  key: string
  /** Null if it was made before rows were kept. Its key is then `keyOfPlan` of its row. */
  from: PlanRow | null
}

export function planRowOf({ fileName }: Pick<Run, 'fileName'>, row: OpenRow): PlanRow {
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

/** Gives nothing if a plan cannot have this title or day, and stops the row with the cause. */
export function checkedPlan(row: OpenRow, { title, day }: PlanRow): DeliverableInput | undefined {
  const { data, error } = deliverableSchema.safeParse({ title, day })
  if (error) stop(row, 'error', describeIssues(error.issues))
  return data
}

/** A title that recurs, such as a newsletter's, is a plan for each of its days. */
export function keyOfPlan({ title, day }: Pick<PlanRow, 'title' | 'day'>): string {
  return digest('plan', titleKey(title), day)
}

export function readImportedPlans({ ctx }: Run): Promise<ImportedPlan[]> {
  return ctx.db.client.$queryRaw`
    SELECT p.id, p.title, p.day::text, p.document_id AS "documentId", m.collection_id AS "collectionId", m.key, m.origin AS from,
      (SELECT path FROM collections WHERE id = p.collection_id) AS collection
    FROM import_marks m, deliverables p WHERE ${isVisibleDeliverable('p', ctx)} AND p.id = m.deliverable_id ORDER BY p.day, p.id`
}

export async function writePlanMarks(
  tx: Queryable,
  plans: Pick<ImportedPlan, 'id' | 'collectionId' | 'key' | 'from'>[],
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO import_marks (deliverable_id, collection_id, key, origin)
    SELECT * FROM jsonb_to_recordset(${jsonb(plans)}) AS mark(id uuid, "collectionId" uuid, key text, "from" jsonb)
    WHERE EXISTS (SELECT FROM deliverables WHERE id = mark.id)
    ON CONFLICT (collection_id, key) DO UPDATE SET origin = excluded.origin`
}
