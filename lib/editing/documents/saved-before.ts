import { uuids, type Queryable } from '@/lib/platform/db/sql'
import { Refusal, type SavedBefore } from '@/lib/platform/refusal'

/** Which of these versions, whose ids come from idempotency keys, an earlier call has saved. */
export async function findSavedBefore(db: Queryable, versionIds: string[]): Promise<Map<string, SavedBefore>> {
  const rows = await db.$queryRaw<SavedBefore[]>`
    SELECT document_id AS "documentId", id AS "versionId", number AS "versionNumber"
    FROM versions WHERE id = ANY(${uuids(versionIds)})`
  return new Map(rows.map((row) => [row.versionId, row]))
}

/** Refuses a repeated key where repeating the first answer would drop the new text, or return someone else's. */
export function changedSince(saved: SavedBefore): Refusal {
  const message =
    `An earlier attempt was saved, as version ${saved.versionNumber}, and the text or the document has changed since. ` +
    'Look at the document, and save over its newest version.'
  return new Refusal('CONFLICT', message, { saved })
}
