import { v7 as uuid } from 'uuid'
import type { Context } from '@/lib/identity/access/context'
import { fragment, jsonb, sql, type Queryable } from '@/lib/platform/db/sql'
import { ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import { countsAsFailed, retryDelayMs, type Attempt } from './attempts'
import { badgeOfGroup, isStillArmed, type Badge } from './deployment-sql'
import { countPages } from './page-counts'
import { markAttemptFailed } from './transitions'

export interface PageFailures {
  /** Why each target did not go out, by its id. */
  reasons: Map<string, string>
  /** Whether the rest of the cohort goes out without them, and so keeps the deployment. */
  othersGoAhead: boolean
}

const HELD_WITH_RELEASE = 'Another page of its release was held back, and a release goes out whole.'

/** Whether a schedule's last attempt failed for a reason of its own. */
export const hasOwnFailure = fragment((s) => sql`((${s}.last_error <> ${HELD_WITH_RELEASE}) IS TRUE)`)

/** The failures of a cohort whose targets have failed for these reasons. An item takes all of its named release with it. */
export async function failuresOf(db: Queryable, own: Map<string, string>, targetIds: string[]): Promise<PageFailures> {
  if (own.size === 0) return { reasons: own, othersGoAhead: true }
  const items = await db.$queryRaw<{ id: string }[]>`
    SELECT target_id AS id FROM schedules WHERE release_id IS NOT NULL
      AND release_id = ANY(ARRAY(SELECT DISTINCT release_id FROM schedules s WHERE ${ofTargets([...own.keys()])('s')} AND kind IS NULL))`
  const reasons = new Map(own)
  for (const { id } of items) if (!own.has(id)) reasons.set(id, HELD_WITH_RELEASE)
  return { reasons, othersGoAhead: targetIds.some((id) => !reasons.has(id)) }
}

/**
 * Leaves pages armed, with the reason and the time of their next attempt, under a deployment that says the same. Gives
 * that deployment, and how many pages have used up their quick attempts. An undo skips a page, which becomes an undo of its own.
 */
export async function failPages(
  tx: Queryable,
  ctx: Context,
  attempt: Attempt,
  { reasons, othersGoAhead }: PageFailures,
): Promise<{ deploymentId: string; failed: number }> {
  const { number, instant } = attempt
  const id = othersGoAhead ? uuid() : attempt.deploymentId
  const groups = await tx.$queryRaw<
    { collectionId: string; pages: number; dueAt: Date; badge: Badge; releaseId: string | null }[]
  >`
    WITH undo AS (
      INSERT INTO releases (id, workspace_id, reverts_id, trigger, due_at, time_zone, created_by)
      SELECT ${id}::uuid, workspace_id, reverts_id, trigger, due_at, time_zone, created_by FROM releases
      WHERE id = ${attempt.deploymentId}::uuid AND ${othersGoAhead} RETURNING id
    ), postponed AS (
      UPDATE schedules s SET release_id = coalesce((TABLE undo), release_id), attempts = ${number}, deployment_id = ${id}::uuid, last_error = failure.value,
        ready_at = (SELECT greatest(${instant}::timestamp, utc_now())) + ${retryDelayMs(number)} * interval '1 ms'
      FROM jsonb_each_text(${jsonb(Object.fromEntries(reasons))}) failure
      WHERE s.target_id = failure.key::uuid AND ${isStillArmed('s', instant)}
      RETURNING collection_id, version_id, due_at, CASE WHEN kind IS NULL THEN release_id END AS release_id
    )
    SELECT collection_id AS "collectionId", count(*)::int AS pages, min(due_at) AS "dueAt", ${badgeOfGroup('postponed')} AS badge,
      (SELECT min(release_id::text) FROM postponed HAVING count(DISTINCT concat(release_id)) = 1) AS "releaseId"
    FROM postponed GROUP BY 1 ORDER BY 3`
  if (!groups[0]) return { deploymentId: attempt.deploymentId, failed: 0 }

  const [reason = '', another] = new Set([...reasons.values()].filter((each) => each !== HELD_WITH_RELEASE))
  const counts = Object.fromEntries(groups.map(({ collectionId, pages }) => [collectionId, pages]))
  await markAttemptFailed(tx, ctx, attempt, {
    id,
    badge: groups.some(({ badge }) => badge === 'Pages') ? 'Pages' : 'Removal',
    plannedAt: groups[0].dueAt,
    counts,
    releaseId: groups[0].releaseId,
    error: another === undefined ? reason : 'Its pages were held back for different reasons.',
  })
  return { deploymentId: id, failed: countsAsFailed(number) ? countPages(counts) : 0 }
}
