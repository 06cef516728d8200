import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { isOwnRequest, isOwnTime, textRequester } from './approval-sql'
import { reviewTimelines, sharedTimelines } from './review-timelines'
import { auditedSchedules } from './schedule-sql'

/** How far an approval has taken the requests that it concerned. */
interface Approved {
  accepted: 'both' | 'text' | 'time'
  /** The first instant that has been armed, if the time was accepted. */
  armedFor: Date | null
}

/**
 * Accepts all that the actor can of the requests that `where` picks, whose documents are locked: each text that is not
 * their own, and then the time unless that is. A request is armed once both are accepted, and a release once all of its
 * requests can be. If it was asked for at once, its instant becomes the moment of that approval.
 */
export async function approveRequests(tx: Queryable, ctx: Context, where: Fragment): Promise<Approved | undefined> {
  const actor = jsonb(ctx.actor)
  const audited = auditedSchedules(
    'approved',
    sql`jsonb_build_object('state', state, 'timeZone', time_zone, 'backdated', backdated, 'requestedBy', requested_by - 'userId',
      'accepted', CASE WHEN NOT arms THEN 'text' WHEN was_read THEN 'time' ELSE 'both' END)`,
  )
  const [outcome] = await tx.$queryRaw<(Approved & { isOwn: boolean })[]>`
    WITH request AS (
      SELECT target_id, release_id, ${isOwnRequest('s', ctx)} AS is_own, ${isOwnTime('s', ctx)} AS is_own_time,
        ${textRequester('s')}->>'userId' IS NOT DISTINCT FROM ${ctx.actor.userId} AS is_own_text,
        text_accepted_by IS NOT NULL AS was_read,
        CASE WHEN text_accepted_by IS NULL THEN ${textRequester('s')} ELSE authorized_by END AS requested_by
      FROM schedules s WHERE ${where('s')} AND state = 'needs_approval'
    ), judged AS (
      SELECT *, NOT bool_or(is_own OR is_own_time) OVER whole AS arms, bool_or(NOT is_own AND NOT was_read) OVER whole AS reads
      FROM request WINDOW whole AS (PARTITION BY coalesce(release_id, target_id))
    ), approved AS (
      UPDATE schedules s SET text_accepted_by = coalesce(text_accepted_by, CASE WHEN NOT is_own_text THEN ${actor} END),
        state = CASE WHEN arms THEN 'armed' ELSE state END,
        authorized_by = CASE WHEN arms THEN ${actor} ELSE authorized_by END, authorized_at = now,
        due_at = CASE WHEN trigger = 'ready' AND arms THEN now ELSE due_at END,
        ready_at = CASE WHEN trigger = 'ready' AND arms THEN now ELSE due_at END
      FROM (SELECT utc_now()) clock(now), judged WHERE s.target_id = judged.target_id
      RETURNING s.*, requested_by, arms, reads, was_read
    ), whole AS (
      UPDATE releases r SET revision = revision + 1, due_at = item.due_at,
        authorized_by = CASE WHEN item.arms THEN ${actor} ELSE authorized_by END
      FROM (SELECT release_id, max(due_at) AS due_at, bool_and(arms) AS arms FROM approved GROUP BY 1) item WHERE r.id = item.release_id
    ), audited AS (${recordEvents(ctx, 'schedule.confirmed', audited)})
    SELECT min(due_at) FILTER (WHERE arms) AS "armedFor", bool_or(NOT arms AND NOT reads) AS "isOwn",
      CASE WHEN NOT bool_and(arms) THEN 'text' WHEN bool_and(was_read) THEN 'time' ELSE 'both' END AS accepted
    FROM approved HAVING count(*) > 0`
  if (outcome?.isOwn)
    throw new Refusal('FORBIDDEN', 'You asked for this, so someone else who may publish it must approve it.')
  if (outcome?.armedFor) {
    await reviewTimelines(tx, ctx, await sharedTimelines(tx, where))
    ctx.wakeSweep?.({ armedFor: outcome.armedFor })
  }
  return outcome
}
