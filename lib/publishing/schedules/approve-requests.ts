import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { isOwnRequest, isOwnTime, textRequester } from './approval-sql'
import { auditedSchedules } from './schedule-sql'

/**
 * Accepts all that the actor can of the requests that `where` picks, whose documents are locked: the text, and the
 * time unless that is their own. A request is armed once both are accepted. If it was asked for at once, its instant
 * becomes the moment of that approval.
 */
export async function approveRequests(tx: Queryable, ctx: Context, where: Fragment): Promise<void> {
  const actor = jsonb(ctx.actor)
  const audited = auditedSchedules(
    'approved',
    sql`jsonb_build_object('state', state, 'timeZone', time_zone, 'backdated', backdated, 'requestedBy', requested_by - 'userId',
      'accepted', CASE WHEN NOT arms THEN 'text' WHEN was_read THEN 'time' ELSE 'both' END)`,
  )
  const [first] = await tx.$queryRaw<{ armedFor: Date | null; isOwn: boolean }[]>`
    WITH approved AS (
      UPDATE schedules SET text_accepted_by = coalesce(text_accepted_by, CASE WHEN NOT is_own_text THEN ${actor} END),
        state = CASE WHEN arms THEN 'armed' ELSE state END,
        authorized_by = CASE WHEN arms THEN ${actor} ELSE authorized_by END, authorized_at = now,
        due_at = CASE WHEN by_hand AND arms THEN now ELSE due_at END, ready_at = CASE WHEN by_hand AND arms THEN now ELSE due_at END
      FROM utc_now() now, (
        SELECT document_id, kind, ${isOwnRequest('s', ctx)} AS is_own, NOT ${isOwnTime('s', ctx)} AS arms,
          ${textRequester('s')}->>'userId' IS NOT DISTINCT FROM ${ctx.actor.userId} AS is_own_text,
          text_accepted_by IS NOT NULL AS was_read,
          CASE WHEN text_accepted_by IS NULL THEN ${textRequester('s')} ELSE authorized_by END AS requested_by
        FROM schedules s WHERE ${where('s')} AND state = 'needs_approval'
      ) request
      WHERE schedules.document_id = request.document_id AND schedules.kind = request.kind
      RETURNING schedules.*, requested_by, is_own, arms, was_read
    ), audited AS (${recordEvents(ctx, 'schedule.confirmed', audited)})
    SELECT min(due_at) FILTER (WHERE arms) AS "armedFor", bool_or(is_own) AS "isOwn" FROM approved HAVING count(*) > 0`
  if (first?.isOwn)
    throw new Refusal('FORBIDDEN', 'You asked for this, so someone else who may publish it must approve it.')
  if (first?.armedFor) ctx.wakeSweep?.({ armedFor: first.armedFor })
}
