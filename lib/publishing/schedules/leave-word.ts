import type { Context } from '@/lib/identity/access/context'
import { jsonb, sql, type Sql } from '@/lib/platform/db/sql'
import { OWNER_IDS } from './requesters'
import { TITLE_CONCERNED } from './version-concerned'

/**
 * The statement that leaves word of the schedules just `disarmed`, for the sweep to tell their people. A trigger would
 * not know the actor, and would also run for every cohort. The audit log does not say whose a revoked token was.
 */
export function leaveWord({ actor }: Context, kind: 'cancelled' | 'approval_required', reason: string): Sql {
  return sql`
    INSERT INTO mishaps (kind, schedule_kind, collection_id, document_id, title, slot, owner_ids, actor, reason)
    SELECT ${kind}::notice_kind, s.kind, s.collection_id, s.document_id, ${TITLE_CONCERNED}, s.due_at,
      ${OWNER_IDS}, ${jsonb(actor)}, ${reason}
    FROM disarmed s
    WHERE array_remove(${OWNER_IDS}, ${actor.userId}) <> '{}'`
}
