import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { BARRED_USER_ID, REQUEST_JSON, TEXT_REQUESTER } from './requesters'
import { auditedSchedules } from './schedule-rows'

/** Whether the collection of the schedule `s` wants a second person. */
export const WANTS_APPROVAL = sql`s.collection_id IN (SELECT id FROM collections WHERE require_second_approver)`

/** The same for a request, which anyone may approve once the rule is off. An undo counts all of its collections. */
const NEEDS_ANOTHER = sql`(${WANTS_APPROVAL} OR s.reverts_id IS NOT NULL AND (
  SELECT count(*) > 0 FROM deployment_counts JOIN collections ON id = collection_id
  WHERE deployment_id = s.deployment_id AND require_second_approver))`

/** Whether the schedule `s` waits for someone other than the actor. */
export function isOwnRequest({ actor }: Context): Sql {
  return sql`(s.state = 'needs_approval' AND ${BARRED_USER_ID} IS NOT DISTINCT FROM ${actor.userId} AND ${NEEDS_ANOTHER})`
}

/** Whether the time of the request `s` is the actor's own, so that their approval would leave that waiting. */
function isOwnTime({ actor }: Context): Sql {
  return sql`(s.authorized_by->>'userId' IS NOT DISTINCT FROM ${actor.userId} AND ${NEEDS_ANOTHER})`
}

/** The schedule `s` as an `Approval` for the actor, or null if it is no request. */
export function approvalJson(ctx: Context): Sql {
  return sql`CASE WHEN s.state = 'needs_approval' THEN ${REQUEST_JSON} || jsonb_build_object(
    'accepts', CASE WHEN ${isOwnRequest(ctx)} THEN 'nothing' WHEN ${isOwnTime(ctx)} THEN 'text'
      WHEN s.text_accepted_by IS NULL THEN 'both' ELSE 'time' END) END`
}

/**
 * Accepts all that the actor can of the requests `s` that `where` picks, whose documents are locked: the text, and the
 * time unless that is their own. A request with both is armed. One that was asked for at once goes out, and is dated, now.
 */
export async function approve(tx: Queryable, ctx: Context, where: Sql): Promise<void> {
  const actor = jsonb(ctx.actor)
  const audited = auditedSchedules(
    sql`approved s`,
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
        SELECT document_id, kind, ${isOwnRequest(ctx)} AS is_own, NOT ${isOwnTime(ctx)} AS arms,
          ${TEXT_REQUESTER}->>'userId' IS NOT DISTINCT FROM ${ctx.actor.userId} AS is_own_text,
          text_accepted_by IS NOT NULL AS was_read,
          CASE WHEN text_accepted_by IS NULL THEN ${TEXT_REQUESTER} ELSE authorized_by END AS requested_by
        FROM schedules s WHERE ${where} AND state = 'needs_approval'
      ) request
      WHERE schedules.document_id = request.document_id AND schedules.kind = request.kind
      RETURNING schedules.*, requested_by, is_own, arms, was_read
    ), audited AS (${recordEvents(ctx, 'schedule.confirmed', audited)})
    SELECT min(due_at) FILTER (WHERE arms) AS "armedFor", bool_or(is_own) AS "isOwn" FROM approved HAVING count(*) > 0`
  if (first?.isOwn)
    throw new Refusal('FORBIDDEN', 'You asked for this, so someone else who may publish it must approve it.')
  if (first?.armedFor) ctx.wakeSweep?.({ armedFor: first.armedFor })
}
