import { z } from 'zod'
import { SCHEDULE_KINDS, SCHEDULE_STATES } from '@/lib/content/documents/pending'
import { isPaused } from '@/lib/content/documents/schedule-progress'
import { iso, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { isoSchema, isStorable } from '@/lib/platform/schemas'
import { isIdleTakedown, versionConcerned } from '@/lib/publishing/schedules/schedule-sql'
import type { PageAddress } from '@/lib/reading/site/find-page'
import type { Preview } from './open-preview'

export const changeSchema = z.object({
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
export type Change = z.output<typeof changeSchema>

/** Which kind of change the schedule `s` is. */
export const CHANGE: Sql = sql`CASE WHEN s.version_id IS NULL THEN 'removed'
  WHEN (SELECT TRUE FROM live_pages WHERE document_id = s.document_id) THEN 'updated' ELSE 'added' END`

/** The first changes among the schedules `s` that a condition picks and the viewer may see, earliest first. */
export function readChanges({ db, inSight }: Preview, where: Sql, limit: number): Promise<Change[]> {
  // A takedown names no version, so it goes by the one that will be live then.
  return db.client.$queryRaw`
    SELECT s.document_id AS "documentId", (SELECT path FROM collections WHERE id = s.collection_id) AS collection,
      v.path, v.title, ${CHANGE} AS change, ${iso(sql`s.due_at`)} AS at, s.state::text, ${isPaused('s')} AS paused
    FROM (SELECT * FROM schedules s WHERE ${inSight} AND ${where} AND NOT ${isIdleTakedown('s')}
      ORDER BY s.due_at, s.document_id LIMIT ${limit}) s,
      LATERAL (SELECT path, title FROM versions WHERE id = coalesce(
        s.version_id,
        (SELECT version_id FROM schedules WHERE document_id = s.document_id AND kind = 'publish' AND state = 'armed'),
        ${versionConcerned('s')}) LIMIT 1) v
    ORDER BY s.due_at, s.document_id`
}

/** The schedules of some documents, in any state and at any time. */
export function changesOf(preview: Preview, documentIds: string[]): Promise<Change[]> {
  return readChanges(
    preview,
    sql`s.document_id = ANY(${uuids(documentIds)})`,
    SCHEDULE_KINDS.length * documentIds.length,
  )
}

/** For an address with no page on show: the schedules that bring one there, or take one away. */
export async function changesAt(preview: Preview, { collection, path }: PageAddress): Promise<Change[]> {
  const collectionId = preview.collections.find((each) => each.path === collection)?.id
  if (!collectionId || !isStorable(path)) return []
  const wanted = path.normalize('NFC')
  const claimant = sql`(SELECT document_id FROM path_claims WHERE collection_id = ${collectionId}::uuid AND path = ${wanted})`
  return (await readChanges(preview, sql`s.document_id = ${claimant}`, SCHEDULE_KINDS.length)).filter(
    (change) => change.path === wanted,
  )
}
