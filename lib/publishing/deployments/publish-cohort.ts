import type { Context } from '@/lib/identity/access/context'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { fragment, queryOne, sql, uuids, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import type { Attempt } from './attempts'
import { isStillArmed } from './deployment-sql'
import { cancelForTakedown, hasLivePage, isTakedownDue, publishesVersion } from './due-takedowns'
import { addCounts, countPages, type PageCounts } from './page-counts'
import { publishVersions } from './publish-versions'
import { correctBadge } from './transitions'
import { unpublishPages } from './unpublish-pages'

export interface CohortOutcome {
  counts: PageCounts
  /** How many targets were still armed. A takedown of a page that never went live counts, though it changes no page. */
  taken: number
}

/**
 * Carries out those of the targets that are still armed for the attempt's instant, and removes their schedules. Whatever
 * edits, moves or overtakes a version changes its schedule under the document's lock, so that one check covers them all.
 * The caller must not commit before the instant.
 */
export async function publishCohort(
  tx: Queryable,
  ctx: Context,
  { deploymentId, instant }: Attempt,
  targetIds: string[],
  at: Date,
): Promise<CohortOutcome> {
  const outcome: CohortOutcome = { counts: {}, taken: 0 }
  const mayBePublished = fragment((s) => sql`${publishesVersion(s)} AND NOT ${isTakedownDue(s, sql`${at}::timestamp`)}`)
  let hasRemovals = false
  for (const batch of batches(targetIds, PAGES_PER_STATEMENT)) {
    const removalIds = await lockTargets(tx, batch)
    if (removalIds.length > 0) {
      hasRemovals = true
      const due = await tx.$queryRaw<{ id: string }[]>`
        SELECT document_id AS id FROM schedules s WHERE target_id = ANY(${uuids(removalIds)}) AND ${isStillArmed('s', instant)}`
      const chosen = takeSchedules(removalIds, instant, hasLivePage)
      addCounts(outcome.counts, await unpublishPages(tx, ctx, { deploymentId, at, chosen }))
      const dueIds = uuids(due.map(({ id }) => id))
      const ofDue = fragment((s) => sql`${s}.document_id = ANY(${dueIds})`)
      await cancelForTakedown(tx, ctx, ofDue)
      outcome.taken += due.length
    }
    if (removalIds.length < batch.length) {
      const chosen = takeSchedules(batch, instant, mayBePublished)
      const published = await publishVersions(tx, ctx, { deploymentId, at, chosen })
      addCounts(outcome.counts, published)
      outcome.taken += countPages(published)
    }
  }
  if (hasRemovals) await correctBadge(tx, deploymentId)
  return outcome
}

/** Locks the targets' documents, and gives the ids of those that are to be unpublished. */
async function lockTargets(tx: Queryable, targetIds: string[]): Promise<string[]> {
  const ids = uuids(targetIds)
  const { removalIds } = await queryOne<{ removalIds: string[] }>(
    tx,
    sql`
      WITH version AS MATERIALIZED (SELECT id, document_id FROM versions WHERE id = ANY(${ids})),
      removal AS MATERIALIZED (SELECT unnest(${ids}) AS id EXCEPT SELECT id FROM version),
      locked AS MATERIALIZED (
        SELECT FROM documents WHERE id = ANY(ARRAY(SELECT document_id FROM version UNION ALL TABLE removal))
        ORDER BY id FOR NO KEY UPDATE
      )
      SELECT count(*)::int AS locked, ARRAY(SELECT id::text FROM removal) AS "removalIds" FROM locked`,
  )
  return removalIds
}

/** Deletes the targets' schedules that are still armed and meet a condition, and gives them as a `PageChanges`'s `chosen`. */
function takeSchedules(targetIds: string[], instant: Date, condition: Fragment): Sql {
  return sql`
    DELETE FROM schedules s WHERE target_id = ANY(${uuids(targetIds)}) AND ${isStillArmed('s', instant)} AND ${condition('s')}
    RETURNING document_id, version_id, due_at AS planned_at, backdated, redate, reverts_id, jsonb_strip_nulls(jsonb_build_object(
      'scheduledBy', scheduled_by - 'userId', 'lastAuthorizedBy', authorized_by - 'userId', 'revertsId', reverts_id)) AS details`
}
