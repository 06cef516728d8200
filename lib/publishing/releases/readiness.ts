import { z } from 'zod'
import { usesPath } from '@/lib/content/documents/claim-paths'
import { hasChangedBase, offeredVersion } from '@/lib/content/documents/timeline-sql'
import { fragment, queryOne, sql, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { hasOwnFailure } from '@/lib/publishing/deployments/fail-pages'
import { CAUSES_OF_TIME } from '@/lib/publishing/schedules/suspend-schedules'

/** The problems that keep a release from being armed. */
export const BLOCKING_CODES = ['archived', 'review', 'path_clash', 'correction_waits', 'base_changed'] as const

export type BlockingCode = (typeof BLOCKING_CODES)[number]

/** A version's status as far as review goes. One that has been live and was not withdrawn has passed it. */
export const reviewedStatus = fragment(
  (v) => sql`CASE WHEN ${v}.went_live_at IS NOT NULL AND ${v}.status IN ('published', 'archived') THEN 'approved'
    ELSE ${v}.status END`,
)

/**
 * A table of the items that `where` picks, each with the version that it offers, a column for each of `BLOCKING_CODES`,
 * and whether it `is_blocked`, `is_unconfirmable` and `is_ready`. One that is ready has no such problem, no unconfirmed change of its own and
 * no failure of its own.
 */
export function checkedItems(where: Fragment): Sql {
  const isTaken = sql`(SELECT claim.document_id <> s.document_id AND ${usesPath(sql`claim.document_id`, sql`claim.path`)}
    FROM path_claims claim WHERE claim.collection_id = s.collection_id AND claim.path = v.path)`
  const isUnconfirmable = sql`archived OR review OR path_clash OR correction_waits`
  return sql`(
    SELECT *, NOT (is_blocked OR ${hasOwnFailure('blocking')} OR offered_id IS DISTINCT FROM version_id
      OR (state = 'needs_reconfirm' AND suspension->>'cause' <> ALL(${CAUSES_OF_TIME})) IS TRUE) AS is_ready
    FROM (
      SELECT *, ${isUnconfirmable} AS is_unconfirmable, ${isUnconfirmable} OR base_changed AS is_blocked FROM (
        SELECT s.*, v.id AS offered_id, ${reviewedStatus('v')} AS status,
          v.id IS NOT NULL AND (SELECT status = 'archived' FROM versions
            WHERE id = (SELECT current_version_id FROM documents WHERE id = s.document_id)) AS archived,
          v.id IS NOT NULL AND (SELECT publish_from IS NULL OR ${reviewedStatus('v')} = 'archived'
            OR ${reviewedStatus('v')} < publish_from::text::status FROM collections WHERE id = s.collection_id) AS review,
          ${isTaken} IS TRUE AS path_clash,
          v.id IS NOT NULL AND (SELECT count(*) > 0 FROM schedules WHERE document_id = s.document_id AND kind = 'correct') AS correction_waits,
          ${hasChangedBase('s')} AS base_changed
        FROM schedules s LEFT JOIN LATERAL (SELECT * FROM versions WHERE id = ${offeredVersion('s')} LIMIT 1) v ON TRUE
        WHERE ${where('s')} OFFSET 0) problems
    ) blocking)`
}

/** The ways to pick some of `checkedItems`. */
export const ITEM_FILTERS = {
  blocked: sql`is_blocked`,
  not_ready: sql`NOT is_ready`,
  unreviewed: sql`review AND NOT archived`,
  base_changed: sql`base_changed`,
}

export const readinessSchema = z
  .object({
    blocked: z.int().describe('How many items have a problem that keeps the release from being armed'),
    baseChanged: z.int().describe('How many items have a changed base. Confirming may go over that problem alone'),
    unconfirmable: z.int().describe('How many items have any other such problem'),
    unreviewed: z.int().describe('How many items are below their collection’s review rule'),
    notReady: z.int().describe('How many items a split would move: the blocked, the edited and those that failed'),
    warned: z.int().describe('How many items have a problem that only warns, whether or not they have others'),
  })
  .meta({ id: 'Readiness' })

export type Readiness = z.output<typeof readinessSchema>

/** Counts the problems, apart from warnings, of the items that `where` picks. */
export function countProblems(db: Queryable, where: Fragment): Promise<Omit<Readiness, 'warned'>> {
  return queryOne(
    db,
    sql`
      SELECT (count(*) FILTER (WHERE is_blocked))::int AS blocked, (count(*) FILTER (WHERE base_changed))::int AS "baseChanged",
        (count(*) FILTER (WHERE is_unconfirmable))::int AS unconfirmable,
        (count(*) FILTER (WHERE ${ITEM_FILTERS.unreviewed}))::int AS unreviewed,
        (count(*) FILTER (WHERE NOT is_ready))::int AS "notReady"
      FROM ${checkedItems(where)} item`,
  )
}
