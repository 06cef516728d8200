import { isArmed, isPaused, releaseState } from '@/lib/content/documents/schedule-progress'
import { followsHeldChange } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay, mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { fragment, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { isDatedRelease, leadItem } from '@/lib/publishing/releases/release-sql'
import { barredUserId } from '@/lib/publishing/schedules/approval-sql'

/**
 * Gives the id of the inbox's owner, who for a token is the token's owner. Notices reveal pending slots, so only
 * publishers have one.
 */
export function requireInbox(ctx: Context): string {
  if (ctx.actor.userId && mayPublishAnywhere(ctx)) return ctx.actor.userId
  throw new Refusal('FORBIDDEN', 'Notices are for those who may publish, and you may not in any collection.')
}

/** A condition on one page of a notice, given the aliases of the notice and of the page's row in `notice_pages`. */
export type PageCondition = (notice: Sql, page: Sql) => Sql

/** Whether a notice's kind is true of a schedule that is in this state. For a release, `s` is one of its items. */
const isTrueOf = fragment(
  (n, s: Sql, state: Sql) => sql`CASE ${n}.kind
    WHEN 'suspended' THEN ${state} = 'needs_reconfirm'
    WHEN 'requested' THEN ${state} = 'needs_approval' AND ${barredUserId(s)} IS DISTINCT FROM ${n}.user_id::text
    WHEN 'approval_required' THEN ${state} = 'needs_approval'
    WHEN 'earlier_held' THEN ${state} = 'armed' AND ${followsHeldChange(s)}
    WHEN 'overdue' THEN ${state} = 'armed' AND NOT ${isPaused(s)}
    ELSE ${state} <> 'armed' OR ${isPaused(s)} END`,
)

/** Whether a schedule or a release still has the time that a notice is about. */
const hasSlotOf = fragment((s, n: Sql) => sql`coalesce(${s}.due_at = ${n}.slot, ${s}.trigger = 'ready')`)

/** Whether what the notice `n` says is still true of its page or its release, `p`. A cancellation is true for good. */
export const stillApplies = fragment(
  (n, p: Sql) => sql`(${n}.topic IS NOT NULL AND CASE
  WHEN ${n}.kind = 'cancelled' THEN TRUE
  WHEN ${n}.kind = 'failed' THEN (
    SELECT status NOT IN ('live', 'superseded') AND (applied_at IS NOT NULL
      OR ${n}.deployment_id = ANY(ARRAY(
        SELECT deployment_id FROM schedules WHERE document_id = ${p}.subject_id
        UNION ALL SELECT s.deployment_id FROM releases r, LATERAL ${leadItem('r')} s WHERE r.id = ${p}.subject_id AND ${isArmed('s')})))
    FROM deployments WHERE id = ${n}.deployment_id)
  WHEN ${n}.schedule_kind = 'release' THEN (
    SELECT ${hasSlotOf('r', n)} AND ${isTrueOf(n, sql`s`, sql`whole.state`)}
    FROM releases r CROSS JOIN LATERAL (SELECT ${releaseState('r')} AS state OFFSET 0) whole LEFT JOIN LATERAL (
      SELECT * FROM ${leadItem('r')} lead WHERE ${n}.kind <> 'earlier_held'
      UNION ALL SELECT * FROM schedules
      WHERE ${n}.kind = 'earlier_held' AND release_id = r.id AND document_id = (${p}.item->>'documentId')::uuid
    ) s ON TRUE
    WHERE r.id = ${p}.subject_id AND ${isDatedRelease('r')})
  ELSE (
    SELECT ${hasSlotOf('s', n)} AND ${isTrueOf(n, sql`s`, sql`s.state`)}
    FROM schedules s WHERE document_id = ${p}.subject_id AND kind::text = ${n}.schedule_kind::text)
  END IS TRUE)`,
)

/**
 * Whether a notice has a page that meets all the conditions. `ORDER BY` keeps the search on the index: once one notice
 * has 100,000 pages, the planner expects every notice's first page at the start of the table, and 5,000 notices take 30 s.
 */
export const hasPage = fragment((n, ...conditions: PageCondition[]) => {
  const met = conditions.reduce((all, meets) => sql`${all} AND ${meets(n, sql`page`)}`, sql`page.notice_id = ${n}.id`)
  return sql`((SELECT TRUE FROM notice_pages page WHERE ${met} ORDER BY page.subject_id LIMIT 1) IS NOT NULL)`
})

/** Whether the actor may see a notice's page now, whatever they could see when the notice was made. */
export function visibleTo(ctx: Context): PageCondition {
  return (_, p) => sql`${p}.collection_ids && ${uuids(collectionIdsWhereMay(ctx, 'publish'))}`
}

export const isOwnNotice = fragment(
  (n, { actor, workspace }: Context) =>
    sql`${n}.user_id = ${actor.userId}::uuid AND ${n}.workspace_id = ${workspace.id}::uuid`,
)

export const isInInbox = fragment(
  (n, ctx: Context) => sql`${isOwnNotice(n, ctx)} AND ${n}.in_app AND ${hasPage(n, visibleTo(ctx))}`,
)
