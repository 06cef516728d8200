import { z } from 'zod'
import { SCHEDULE_KINDS, SCHEDULE_STATES } from '@/lib/content/documents/pending'
import { isPaused } from '@/lib/content/documents/schedule-progress'
import { fragment, iso, sql, uuids, type Fragment } from '@/lib/platform/db/sql'
import { isoSchema, isStorable } from '@/lib/platform/schemas'
import { isIdleTakedown, versionConcerned } from '@/lib/publishing/schedules/schedule-sql'
import type { PageAddress } from '@/lib/reading/site/find-page'
import type { Preview } from './open-preview'

export const previewChangeSchema = z.object({
  documentId: z.string(),
  collection: z.string().describe("The collection's path"),
  path: z.string(),
  title: z.string(),
  change: z.enum(['added', 'updated', 'removed']),
  at: isoSchema,
  state: z.enum(SCHEDULE_STATES),
  paused: z.boolean().describe('It is armed, and held by the workspace’s pause'),
})

/** What a schedule would do to the site. */
export type PreviewChange = z.output<typeof previewChangeSchema>

/** Whether a schedule adds, updates or removes a page. */
export const changeKind = fragment(
  (s) => sql`CASE WHEN ${s}.version_id IS NULL THEN 'removed'
    WHEN (SELECT TRUE FROM live_pages WHERE document_id = ${s}.document_id) THEN 'updated' ELSE 'added' END`,
)

/** The first changes among the schedules that a condition picks and the viewer may see, earliest first. */
export function readChanges({ db, isPreviewed }: Preview, where: Fragment, limit: number): Promise<PreviewChange[]> {
  // A takedown names no version, so its path and title come from the version that will be live then.
  return db.client.$queryRaw`
    SELECT s.document_id AS "documentId", (SELECT path FROM collections WHERE id = s.collection_id) AS collection,
      v.path, v.title, ${changeKind('s')} AS change, ${iso(sql`s.due_at`)} AS at, s.state::text, ${isPaused('s')} AS paused
    FROM (SELECT * FROM schedules s WHERE ${isPreviewed('s')} AND ${where('s')} AND NOT ${isIdleTakedown('s')}
      ORDER BY s.due_at, s.document_id LIMIT ${limit}) s,
      LATERAL (SELECT path, title FROM versions WHERE id = coalesce(
        s.version_id,
        (SELECT version_id FROM schedules WHERE document_id = s.document_id AND kind = 'publish' AND state = 'armed'),
        ${versionConcerned('s')}) LIMIT 1) v
    ORDER BY s.due_at, s.document_id`
}

/** The schedules of some documents, in any state and at any time. */
export function changesOfDocuments(preview: Preview, documentIds: string[]): Promise<PreviewChange[]> {
  return readChanges(
    preview,
    fragment((s) => sql`${s}.document_id = ANY(${uuids(documentIds)})`),
    SCHEDULE_KINDS.length * documentIds.length,
  )
}

/** The schedules that bring a page to an address or take one from it, for an address that has no page in the preview. */
export async function changesAtAddress(preview: Preview, { collection, path }: PageAddress): Promise<PreviewChange[]> {
  const collectionId = preview.collections.find((each) => each.path === collection)?.id
  if (!collectionId || !isStorable(path)) return []
  const wanted = path.normalize('NFC')
  const claimant = sql`(SELECT document_id FROM path_claims WHERE collection_id = ${collectionId}::uuid AND path = ${wanted})`
  const ofClaimant = fragment((s) => sql`${s}.document_id = ${claimant}`)
  return (await readChanges(preview, ofClaimant, SCHEDULE_KINDS.length)).filter((change) => change.path === wanted)
}
