import type { Context } from '@/lib/identity/access/context'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { queryOne, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { stillArmed, type Attempt } from './attempts'
import { endLapsed, hasLapsed, IS_LIVE, PUTS_UP } from './lapsed'
import { addCounts, countPages, publishVersions, type PageCounts } from './publish-versions'
import { BADGE } from './record-deployment'
import { removePages } from './take-down'

export interface CohortOutcome {
  counts: PageCounts
  /** How many of its targets were still armed. A takedown of a page that never went live is one, but changes no page. */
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
  let hasRemovals = false
  for (const batch of batches(targetIds, PAGES_PER_STATEMENT)) {
    const removalIds = await lockTargets(tx, batch)
    const armed = (ids: string[]): Sql => sql`target_id = ANY(${uuids(ids)}) AND ${stillArmed(instant)}`

    if (removalIds.length > 0) {
      hasRemovals = true
      const due = await tx.$queryRaw<
        { id: string }[]
      >`SELECT document_id AS id FROM schedules s WHERE ${armed(removalIds)}`
      const chosen = take(sql`${armed(removalIds)} AND ${IS_LIVE}`)
      addCounts(outcome.counts, await removePages(tx, ctx, { deploymentId, at, chosen }))
      await endLapsed(tx, ctx, sql`document_id = ANY(${uuids(due.map(({ id }) => id))})`)
      outcome.taken += due.length
    }
    if (removalIds.length < batch.length) {
      const chosen = take(sql`${armed(batch)} AND ${PUTS_UP} AND NOT ${hasLapsed(sql`${at}::timestamp`)}`)
      const published = await publishVersions(tx, ctx, { deploymentId, at, chosen })
      addCounts(outcome.counts, published)
      outcome.taken += countPages(published)
    }
  }
  if (hasRemovals) {
    await tx.$executeRaw`
      UPDATE deployments SET badge = (SELECT ${BADGE} FROM deployment_pages WHERE deployment_id = id)::deployment_badge
      WHERE id = ${deploymentId}::uuid`
  }
  return outcome
}

/** Locks the targets' documents, and gives those that are to come down. */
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

function take(where: Sql): Sql {
  return sql`
    DELETE FROM schedules s WHERE ${where}
    RETURNING document_id, version_id, due_at AS planned_at, backdated, redate, reverts_id, jsonb_strip_nulls(jsonb_build_object(
      'scheduledBy', scheduled_by - 'userId', 'lastAuthorizedBy', authorized_by - 'userId', 'revertsId', reverts_id)) AS details`
}
