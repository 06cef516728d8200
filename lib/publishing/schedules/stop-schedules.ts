import type { DocumentState } from '@/lib/content/documents/document-state'
import { SCHEDULE_KINDS, type ScheduleKind } from '@/lib/content/documents/pending'
import type { Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import { recordEvents } from '@/lib/identity/audit/record'
import { fragment, iso, jsonb, sql, uuids, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { ownerIdsOf } from './approval-sql'
import { auditedSchedules, titleConcerned } from './schedule-sql'

const SUSPENSIONS = {
  edited: 'The document was edited after it was scheduled.',
  rules_tightened: "The collection's rules changed, and this version no longer qualifies.",
  corrected: 'The live page was corrected, and the scheduled version may lack the correction.',
  reverted: 'A change to the live page was undone, and the scheduled version may bring it back.',
  imported: 'It was waiting for a person when it was exported.',
  paused: 'Its time passed, and publishing was paused.',
  backup_restored: 'Its time passed, and it comes from a backup, so it may have been cancelled or carried out since.',
}

const CANCELLATIONS = {
  requested: 'It was cancelled by hand.',
  published: 'The document was published by hand.',
  moved_back: 'The document was moved back in review.',
  archived: 'The document was archived.',
  unpublished: 'The document was unpublished.',
  deleted: 'The document was deleted.',
  restored: 'An undo puts this version back.',
  taken_down: 'The page was due to be unpublished before this could go out.',
  not_live: 'The page is not live, so there is nothing to unpublish.',
  rules_tightened: 'The collection no longer publishes.',
}

type Cancellation = keyof typeof CANCELLATIONS

/** Assignments that forget a schedule's failed attempts. Part of an undo keeps its deployment, which groups the pages. */
const FORGET_ATTEMPTS = sql`ready_at = due_at, attempts = 0, last_error = NULL,
  deployment_id = CASE WHEN reverts_id IS NOT NULL THEN deployment_id END`

function suspension({ actor }: Context, reason: string): Sql {
  return sql`${jsonb({ reason, by: actor })} || jsonb_build_object('at', ${iso(sql`utc_now()`)})`
}

function audited(cause: string, reason: string): Sql {
  return auditedSchedules(
    'stopped',
    sql`${jsonb({ cause, reason })} || jsonb_build_object(
      'scheduledBy', scheduled_by - 'userId', 'lastAuthorizedBy', authorized_by - 'userId')`,
  )
}

/**
 * The statement that queues a notice of each schedule in the common table `stopped`, for the sweep to send. A trigger would
 * not know the actor, and would also run for every cohort. The audit log does not say whose a revoked token was.
 */
function queueNotices({ actor }: Context, kind: 'cancelled' | 'approval_required', reason: string): Sql {
  return sql`
    INSERT INTO mishaps (kind, schedule_kind, collection_id, document_id, title, slot, owner_ids, actor, reason)
    SELECT ${kind}::notice_kind, s.kind, s.collection_id, s.document_id, ${titleConcerned('s')}, s.due_at,
      ${ownerIdsOf('s')}, ${jsonb(actor)}, ${reason}
    FROM stopped s
    WHERE array_remove(${ownerIdsOf('s')}, ${actor.userId}) <> '{}'`
}

/**
 * Stops the locked documents' publications until someone confirms them. This checks no ability, since any edit does it.
 * An edit alone leaves a kept version as it is. A change to the live page is recorded even on a suspended schedule,
 * and voids a second person's acceptance of its text, which they compared with another live version.
 */
export async function suspendSchedules(
  tx: Queryable,
  ctx: Context,
  documentIds: string[],
  cause: keyof typeof SUSPENSIONS,
): Promise<void> {
  const reason = SUSPENSIONS[cause]
  const changesLive = cause === 'corrected' || cause === 'reverted'
  await tx.$executeRaw`
    WITH stopped AS (
      UPDATE schedules SET state = 'needs_reconfirm', kept = FALSE, ready_at = due_at, deployment_id = NULL,
        suspension = ${suspension(ctx, reason)}, text_accepted_by = CASE WHEN NOT ${changesLive} THEN text_accepted_by END
      WHERE document_id = ANY(${uuids(documentIds)}) AND kind = 'publish' AND (state <> 'needs_reconfirm' OR ${changesLive})
        AND NOT (kept AND ${cause === 'edited'})
      RETURNING *
    )
    ${recordEvents(ctx, 'schedule.suspended', audited(cause, reason))}`
}

/** Stops the armed schedules of any kind that `where` picks, whose documents are locked. Each keeps its version. */
export async function suspendAsTheyAre(
  tx: Queryable,
  ctx: Context,
  where: Fragment,
  cause: 'paused' | 'backup_restored',
): Promise<void> {
  const reason = SUSPENSIONS[cause]
  await tx.$executeRaw`
    WITH stopped AS (
      UPDATE schedules s SET state = 'needs_reconfirm', suspension = ${suspension(ctx, reason)}, ${FORGET_ATTEMPTS}
      WHERE ${where('s')} AND state = 'armed'
      RETURNING *
    )
    ${recordEvents(ctx, 'schedule.suspended', audited(cause, reason))}`
}

/**
 * Makes the armed schedules that `where` picks, whose documents are locked, wait for a second person, as if whoever
 * last armed or moved them had asked for their time. Their text stays that of whoever asked for it.
 */
export async function askForApproval(tx: Queryable, ctx: Context, where: Fragment): Promise<void> {
  const reason = 'The collection now needs a second approver.'
  await tx.$executeRaw`
    WITH stopped AS (
      UPDATE schedules s SET state = 'needs_approval', ${FORGET_ATTEMPTS}
      WHERE ${where('s')} AND state = 'armed'
      RETURNING *
    ), notices AS (${queueNotices(ctx, 'approval_required', reason)})
    ${recordEvents(ctx, 'schedule.suspended', audited('approval_required', reason))}`
}

/** Refuses a change that would cancel a schedule, unless the actor may publish the document. */
export function requireMayCancel(
  ctx: Context,
  { pending, collection }: DocumentState,
  kinds: readonly ScheduleKind[] = SCHEDULE_KINDS,
): void {
  if (!kinds.some((kind) => pending[kind]) || may(ctx, 'publish', collection)) return
  throw new Refusal('FORBIDDEN', `Only someone who may publish in ${collection.name} can do that to this document now.`)
}

/** Cancels whatever schedules of these kinds the locked documents have, with the reason in the audit log. */
export async function cancelSchedules(
  tx: Queryable,
  ctx: Context,
  documents: DocumentState[],
  cause: Cancellation,
  kinds: readonly ScheduleKind[] = SCHEDULE_KINDS,
): Promise<void> {
  for (const document of documents) requireMayCancel(ctx, document, kinds)
  const ids = uuids(documents.map(({ id }) => id))
  const where = fragment((s) => sql`${s}.document_id = ANY(${ids}) AND ${s}.kind::text = ANY(${kinds})`)
  await cancelSchedulesWhere(tx, ctx, where, cause)
}

/** Cancels the schedules that `where` picks, whose documents are locked. The caller has checked the actor's permission. */
export async function cancelSchedulesWhere(
  tx: Queryable,
  ctx: Context,
  where: Fragment,
  cause: Cancellation,
): Promise<void> {
  await tx.$executeRaw`
    WITH stopped AS (DELETE FROM schedules s WHERE ${where('s')} RETURNING *),
    notices AS (${queueNotices(ctx, 'cancelled', cause === 'requested' ? '' : CANCELLATIONS[cause])})
    ${recordEvents(ctx, 'schedule.cancelled', audited(cause, CANCELLATIONS[cause]))}`
}
