import type { Context } from '@/lib/access/context'
import { batches } from '@/lib/core/batches'
import { sql, uuids, type Queryable } from '@/lib/db/sql'
import { stillArmed, type Attempt } from './attempts'
import { publishVersions, type PageCounts } from './publish-versions'

/** Statements of this size keep the server's and PostgreSQL's memory flat, however large the cohort. */
const BATCH_SIZE = 5_000

/**
 * Publishes those of the versions that are still armed for the attempt's instant, and removes their schedules. Whatever
 * edits, moves or overtakes a version changes its schedule under the document's lock, so that one check covers them all.
 * The caller must not commit before the instant.
 */
export async function publishCohort(
  tx: Queryable,
  ctx: Context,
  { deploymentId, instant }: Attempt,
  versionIds: string[],
  at: Date,
): Promise<PageCounts> {
  const counts: PageCounts = {}
  for (const batch of batches(versionIds, BATCH_SIZE)) {
    const ids = uuids(batch)
    await tx.$executeRaw`
      SELECT FROM documents WHERE id = ANY(ARRAY(SELECT document_id FROM versions WHERE id = ANY(${ids})))
      ORDER BY id FOR NO KEY UPDATE`
    const chosen = sql`
      DELETE FROM schedules
      WHERE version_id = ANY(${ids}) AND ${stillArmed(instant)}
      RETURNING document_id, version_id, due_at AS planned_at, backdated,
        jsonb_build_object('scheduledBy', scheduled_by - 'userId', 'lastAuthorizedBy', authorized_by - 'userId') AS details`
    const published = await publishVersions(tx, ctx, { deploymentId, at, chosen })
    for (const [id, pages] of Object.entries(published)) counts[id] = (counts[id] ?? 0) + pages
  }
  return counts
}
