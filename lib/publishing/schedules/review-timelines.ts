import { precedes, previousOf } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { sql, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { queueHeldWarnings } from './queue-notices'
import { ofDocuments, ofTargets } from './schedule-sql'
import { suspendSchedules } from './suspend-schedules'

/** Why what comes before a schedule has changed. */
export type BaseChange = 'base_changed' | 'corrected' | 'reverted'

/**
 * Works out again what comes before each pending version of these documents, which are locked, and suspends those for
 * which that has changed. Whatever changes a live page, or adds, moves, edits or removes a schedule, ends with this.
 * A change also voids a second person's acceptance of the text, which they compared with another version. One that
 * follows a change which is only held stays armed, and its people are warned.
 */
export async function reviewTimelines(
  tx: Queryable,
  ctx: Context,
  documentIds: string[],
  cause: BaseChange = 'base_changed',
): Promise<void> {
  for (const batch of batches(documentIds, PAGES_PER_STATEMENT)) {
    const changed = await notePrevious(tx, ofDocuments(batch), sql`(SELECT utc_now())`)
    if (changed.length > 0) await suspendSchedules(tx, ctx, ofTargets(changed), cause, { again: true })
    await queueHeldWarnings(tx, ofDocuments(batch))
  }
}

/**
 * Stores what comes before the schedules that `where` picks, as of `now`, and gives the target ids of those for which
 * that is news. A text that turns out to continue a later version than its base takes that one as its base. If the new
 * order shows nothing new about the text, a base that a person has accepted stays.
 */
export async function notePrevious(tx: Queryable, where: Fragment, now: Sql): Promise<string[]> {
  const numberOf = (id: Sql): Sql => sql`coalesce((SELECT number FROM versions WHERE id = ${id}), 0)`
  const changed = await tx.$queryRaw<{ id: string }[]>`
    WITH found AS MATERIALIZED (
      SELECT s.target_id, previous.id, previous.is_live, base_of(s.version_id, previous.id, NULL) AS base_id
      FROM schedules s, LATERAL ${previousOf('s', precedes(sql`s`, now))} previous
      WHERE ${where('s')} AND (s.version_id IS NOT NULL) IS TRUE
        AND (s.previous_id, s.previous_is_live) IS DISTINCT FROM (previous.id, previous.is_live)
    ), noted AS (
      UPDATE schedules s SET previous_id = found.id, previous_is_live = found.is_live, text_accepted_by = NULL,
        base_id = CASE WHEN ${numberOf(sql`found.base_id`)} <= ${numberOf(sql`s.base_id`)} THEN s.base_id
          WHEN found.base_id = found.id OR found.base_id IS DISTINCT FROM base_of(s.version_id, s.previous_id, NULL) THEN found.base_id
          ELSE s.base_id END
      FROM found WHERE s.target_id = found.target_id AND s.target_id = ANY(ARRAY(SELECT target_id FROM found))
      RETURNING s.target_id, s.release_id
    ), revised AS (UPDATE releases SET revision = revision + 1 WHERE id IN (SELECT release_id FROM noted))
    SELECT target_id AS id FROM noted`
  return changed.map(({ id }) => id)
}

/** The documents that have another schedule beside the one that `where` picks. Only their timelines can be out of step. */
export async function sharedTimelines(db: Queryable, where: Fragment): Promise<string[]> {
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT document_id AS id FROM schedules s
    WHERE ${where('s')} AND (SELECT count(*) > 1 FROM schedules WHERE document_id = s.document_id)`
  return found.map(({ id }) => id)
}

export function staleBase(): Refusal {
  return new Refusal(
    'STALE_VERSION',
    'What comes before this version has changed since you looked. Look at it again first.',
  )
}
