import type { Context } from '@/lib/access/context'
import { recordEach } from '@/lib/audit/record'
import { Refusal } from '@/lib/core/refusal'
import { jsonb, sql, type Queryable, type Sql } from '@/lib/db/sql'
import { auditedSchedules } from './schedule-rows'

/** Whether the collection of the schedule `s` wants a second person. */
export const WANTS_APPROVAL = sql`s.collection_id IN (SELECT id FROM collections WHERE require_second_approver)`

/**
 * Whether the schedule `s` waits for someone other than the actor. A token or a pipeline counts as its owner. An undo
 * does so for as long as any of its collections wants a second person.
 */
export function isOwnRequest({ actor }: Context): Sql {
  return sql`(s.state = 'needs_approval' AND s.authorized_by->>'userId' IS NOT DISTINCT FROM ${actor.userId}
    AND (${WANTS_APPROVAL} OR s.reverts_id IS NOT NULL AND (
      SELECT count(*) > 0 FROM deployment_counts JOIN collections ON id = collection_id
      WHERE deployment_id = s.deployment_id AND require_second_approver)))`
}

export function ownRequest(): Refusal {
  return new Refusal('FORBIDDEN', 'You asked for this, so someone else who may publish it must approve it.')
}

/**
 * Arms the requests `s` that `where` picks, whose documents are locked, as they are. One that was asked for at once goes
 * out, and is dated, now.
 */
export async function approve(tx: Queryable, ctx: Context, where: Sql): Promise<void> {
  const audited = auditedSchedules(
    sql`approved s`,
    sql`jsonb_build_object('state', state, 'timeZone', time_zone, 'backdated', backdated, 'requestedBy', requested_by - 'userId')`,
  )
  const [first] = await tx.$queryRaw<{ armedFor: Date; isOwn: boolean }[]>`
    WITH approved AS (
      UPDATE schedules SET state = 'armed', authorized_by = ${jsonb(ctx.actor)}, authorized_at = now,
        due_at = CASE WHEN by_hand THEN now ELSE due_at END, ready_at = CASE WHEN by_hand THEN now ELSE due_at END
      FROM utc_now() now, (
        SELECT document_id, kind, authorized_by AS requested_by, ${isOwnRequest(ctx)} AS is_own
        FROM schedules s WHERE ${where} AND state = 'needs_approval'
      ) request
      WHERE schedules.document_id = request.document_id AND schedules.kind = request.kind
      RETURNING schedules.*, requested_by, is_own
    ), audited AS (${recordEach(ctx, 'schedule.confirmed', audited)})
    SELECT min(due_at) AS "armedFor", bool_or(is_own) AS "isOwn" FROM approved HAVING count(*) > 0`
  if (first?.isOwn) throw ownRequest()
  if (first) ctx.wakeSweep?.({ armedFor: first.armedFor })
}
