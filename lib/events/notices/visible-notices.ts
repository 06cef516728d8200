import { goesOut } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay, mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { barredUserId } from '@/lib/publishing/schedules/approval-sql'

/** Gives the id of the person whose inbox it is. A token's is its owner's. Every notice tells of a pending slot. */
export function requireInbox(ctx: Context): string {
  if (ctx.actor.userId && mayPublishAnywhere(ctx)) return ctx.actor.userId
  throw new Refusal('FORBIDDEN', 'Notices are for those who may publish, and you may not in any collection.')
}

/** Whether what the notice `n` says is still true of its page `p`. A cancellation is never taken back. */
export const STANDS = sql`(n.topic IS NOT NULL AND CASE n.kind
  WHEN 'cancelled' THEN TRUE
  WHEN 'failed' THEN (
    SELECT status NOT IN ('live', 'superseded') AND (applied_at IS NOT NULL
      OR n.deployment_id = ANY(ARRAY(SELECT deployment_id FROM schedules WHERE document_id = p.document_id)))
    FROM deployments WHERE id = n.deployment_id)
  ELSE (
    SELECT coalesce(due_at = n.slot, by_hand) AND CASE n.kind
      WHEN 'suspended' THEN state = 'needs_reconfirm'
      WHEN 'requested' THEN state = 'needs_approval' AND ${barredUserId('s')} IS DISTINCT FROM n.user_id::text
      WHEN 'approval_required' THEN state = 'needs_approval'
      WHEN 'overdue' THEN ${goesOut('s')}
      ELSE NOT ${goesOut('s')} END
    FROM schedules s WHERE document_id = p.document_id AND kind = n.schedule_kind)
  END IS TRUE)`

/**
 * Whether the notice `n` has such a page `p`. The order keeps it on the index: once one notice has 100,000 pages, the
 * planner expects every notice's first page at the start of the table, and 5,000 notices took 30 s.
 */
export function anyPage(condition: Sql): Sql {
  return sql`((SELECT TRUE FROM notice_pages p WHERE p.notice_id = n.id AND ${condition} ORDER BY p.document_id LIMIT 1) IS NOT NULL)`
}

/** Whether the actor may see the page `p` now, whatever they could when the notice was made. */
export function isVisible(ctx: Context): Sql {
  return sql`p.collection_id = ANY(${uuids(collectionIdsWhereMay(ctx, 'publish'))})`
}

export function ownNotices({ actor, workspace }: Context): Sql {
  return sql`notices n WHERE n.user_id = ${actor.userId}::uuid AND n.workspace_id = ${workspace.id}::uuid`
}

/** The table `n` and its filter. */
export function inbox(ctx: Context): Sql {
  return sql`${ownNotices(ctx)} AND n.in_app AND ${anyPage(isVisible(ctx))}`
}

export function unopenedNotices(ctx: Context): Sql {
  return sql`${ownNotices(ctx)} AND n.in_app AND n.read_at IS NULL`
}

/** One that has been dealt with asks nothing of its reader, and so counts as read before the sweep has closed it. */
export function unreadNotices(ctx: Context): Sql {
  return sql`${unopenedNotices(ctx)} AND ${anyPage(sql`${isVisible(ctx)} AND ${STANDS}`)}`
}
