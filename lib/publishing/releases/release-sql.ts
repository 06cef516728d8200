import type { ScheduleState } from '@/lib/content/documents/pending'
import { isArmed, isOverdue, isPaused, releaseState, waitsForBuild } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay, mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { fragment, sql, uuids } from '@/lib/platform/db/sql'

/** Whether a release has a name and a date, and has yet to go out. */
export const isDatedRelease = fragment(
  (r) => sql`${r}.deployment_id IS NULL AND ${r}.due_at IS NOT NULL AND ${r}.name IS NOT NULL`,
)

/** Whether the actor may know a release's time, and so whether it is late: they may publish one of its pages or, while it is empty, any. */
export const isTimeVisible = fragment(
  (
    r,
    ctx: Context,
  ) => sql`(SELECT ids && ${uuids(collectionIdsWhereMay(ctx, 'publish'))} OR ids = '{}' AND ${mayPublishAnywhere(ctx)}
    FROM release_collections(${r}.id) ids)`,
)

/** Whether a release is in the actor's queue. */
export const isQueuedRelease = fragment(
  (r, ctx: Context) =>
    sql`${r}.workspace_id = ${ctx.workspace.id}::uuid AND ${isDatedRelease(r)} AND ${isTimeVisible(r, ctx)}`,
)

/**
 * A table of the one item that speaks for a release, since all share its time, its pause and its attempts. It is one whose
 * text waits for approval, if any does, and takes two look-ups at any size.
 */
export const leadItem = fragment(
  (r) => sql`(
    (SELECT * FROM schedules WHERE release_id = ${r}.id AND state = 'needs_approval' AND text_accepted_by IS NULL ORDER BY document_id LIMIT 1)
    UNION ALL (SELECT * FROM schedules WHERE release_id = ${r}.id ORDER BY document_id LIMIT 1)
    LIMIT 1)`,
)

/** `inState` for a dated release. `waiting` is all that needs a person. */
export const releaseInState = fragment((r, state: ScheduleState | 'overdue' | 'paused' | 'waiting') => {
  if (state === 'overdue') return sql`(SELECT ${isOverdue('lead')} FROM ${leadItem(r)} lead) IS TRUE`
  if (state === 'paused')
    return sql`(SELECT ${isArmed('lead')} AND ${isPaused('lead')} FROM ${leadItem(r)} lead) IS TRUE`
  if (state !== 'waiting') return sql`${releaseState(r)} = ${state}`
  return sql`(${r}.id = ANY((SELECT held_releases())::uuid[]) OR (
    SELECT ${isPaused('lead')} OR ${isOverdue('lead')} AND NOT ${waitsForBuild('lead')} FROM ${leadItem(r)} lead) IS TRUE)`
})

/** A dated release's state as screens name it, which also tells whether an armed one is paused or overdue. */
export const releaseSituation = fragment(
  (r) => sql`CASE WHEN ${releaseInState(r, 'paused')} THEN 'paused' WHEN ${releaseInState(r, 'overdue')} THEN 'overdue'
    ELSE ${releaseState(r)} END`,
)

/** The user ids of the people behind a release. */
export const releaseOwnerIds = fragment(
  (r) => sql`array_remove(ARRAY[${r}.scheduled_by->>'userId', ${r}.authorized_by->>'userId',
    (SELECT text_requested_by->>'userId' FROM ${leadItem(r)} lead)], NULL)`,
)

/** The collections whose publishers may be told of a release. One that has lost its last page has that page's. */
export const releaseAudience = fragment(
  (r) =>
    sql`coalesce(nullif(release_collections(${r}.id), '{}'), array_remove(ARRAY[(${r}.suspension->>'collectionId')::uuid], NULL))`,
)
