import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { queryOne, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { ofTargets } from '@/lib/publishing/schedules/schedule-sql'

/** Schedules that are carried out in one step: a release, or a run of those that are in none. */
export interface Part {
  releaseId: string | null
  /** In the order of their documents. */
  targetIds: string[]
}

export interface LockedCohort {
  /** In the order of time, so that a page with several changes gets them as its timeline has them. */
  parts: Part[]
  /** The targets that unpublish their page. */
  removalIds: Set<string>
}

/** Locks a cohort's documents and then its releases, and divides it into its parts. */
export async function lockCohort(tx: Queryable, targetIds: string[]): Promise<LockedCohort> {
  const removalIds = new Set<string>()
  const releaseIds = new Set<string>()
  for (const batch of batches(targetIds, PAGES_PER_STATEMENT)) {
    const found = await queryOne<{ removalIds: string[]; releaseIds: string[] }>(
      tx,
      sql`
        WITH target AS MATERIALIZED (
          SELECT target_id, document_id, version_id, release_id FROM schedules s WHERE ${ofTargets(batch)('s')}
        ), locked AS MATERIALIZED (
          SELECT FROM documents WHERE id = ANY(ARRAY(SELECT document_id FROM target)) ORDER BY id FOR NO KEY UPDATE
        )
        SELECT count(*)::int AS locked, ARRAY(SELECT target_id::text FROM target WHERE version_id IS NULL) AS "removalIds",
          ARRAY(SELECT DISTINCT release_id::text FROM target WHERE release_id IS NOT NULL) AS "releaseIds"
        FROM locked`,
    )
    for (const id of found.removalIds) removalIds.add(id)
    for (const id of found.releaseIds) releaseIds.add(id)
  }
  if (releaseIds.size === 0) return { parts: [{ releaseId: null, targetIds }], removalIds }

  await tx.$executeRaw`SELECT FROM releases WHERE id = ANY(${uuids([...releaseIds])}) ORDER BY id FOR NO KEY UPDATE`
  return { parts: await readParts(tx, targetIds), removalIds }
}

async function readParts(tx: Queryable, targetIds: string[]): Promise<Part[]> {
  const groups = await tx.$queryRaw<{ releaseId: string | null; targetIds: string }[]>`
    SELECT release_id AS "releaseId", string_agg(target_id::text, ',' ORDER BY document_id) AS "targetIds"
    FROM schedules s WHERE ${ofTargets(targetIds)('s')}
    GROUP BY release_id, group_type = 'correction', CASE WHEN release_id IS NULL THEN due_at END
    ORDER BY group_type = 'correction' DESC, max(due_at), release_id NULLS FIRST`
  const parts: Part[] = []
  for (const { releaseId, targetIds: ids } of groups) {
    const last = parts.at(-1)
    if (releaseId === null && last?.releaseId === null) for (const id of ids.split(',')) last.targetIds.push(id)
    else parts.push({ releaseId, targetIds: ids.split(',') })
  }
  return parts
}
