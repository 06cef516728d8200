import { differsInBase, offeredBase, offeredVersion, precedes, previousOf } from '@/lib/content/documents/timeline-sql'
import { sql, type Queryable } from '@/lib/platform/db/sql'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'

/** A pending change whose text a release builds on. */
export interface AwaitedChange {
  /** Null if the change is in no named release. */
  releaseName: string | null
}

/** Finds a change that must go out before a release does, because an item was written over that change's text. */
export async function findAwaitedChange(db: Queryable, releaseId: string): Promise<AwaitedChange | undefined> {
  const [awaited] = await db.$queryRaw<AwaitedChange[]>`
    SELECT (SELECT name FROM releases WHERE id = awaited.release_id) AS "releaseName"
    FROM schedules s,
      LATERAL (
        SELECT release_id FROM schedules WHERE document_id = s.document_id
          AND (version_id = s.previous_id AND target_id <> s.target_id) IS TRUE LIMIT 1) awaited,
      LATERAL (SELECT s.document_id, s.target_id, s.group_type, s.release_id, s.version_id, (SELECT utc_now()) AS due_at) sent,
      LATERAL ${previousOf('sent', precedes(sql`sent`, sql`sent.due_at`))} previous
    WHERE ${ofRelease(releaseId)('s')} AND previous.id IS DISTINCT FROM s.previous_id
      AND ${differsInBase(offeredVersion('s'), offeredBase('s'), sql`previous.id`)}
    LIMIT 1`
  return awaited
}
