import type { DocumentState } from '@/lib/content/documents/document-state'
import { SCHEDULE_KINDS, type ScheduleKind } from '@/lib/content/documents/pending'
import type { Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import { recordEvents } from '@/lib/identity/audit/record'
import { fragment, sql, uuids, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { queueNotices } from './queue-notices'
import { reviewTimelines } from './review-timelines'
import { auditedStop } from './suspend-schedules'

export const CANCELLATIONS = {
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
  joined_release: 'A release has taken its place.',
}

type Cancellation = keyof typeof CANCELLATIONS

/** After these the same version takes the schedule's place, so what was written over it is left as it is. */
const REPLACEMENTS: Cancellation[] = ['published', 'restored', 'joined_release']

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

/** Cancels the schedules that `where` picks, whose documents are locked. The caller has checked the actor's permission. The items of named releases stay. */
export async function cancelSchedulesWhere(
  tx: Queryable,
  ctx: Context,
  where: Fragment,
  cause: Cancellation,
): Promise<void> {
  const shared = await tx.$queryRaw<{ id: string }[]>`
    WITH stopped AS (DELETE FROM schedules s WHERE ${where('s')} AND (kind IS NOT NULL) IS TRUE RETURNING *),
    notices AS (${queueNotices(ctx, 'cancelled', cause === 'requested' ? '' : CANCELLATIONS[cause])}),
    audited AS (${recordEvents(ctx, 'schedule.cancelled', auditedStop(cause, CANCELLATIONS[cause]))})
    SELECT document_id AS id FROM stopped GROUP BY 1
    HAVING count(*) < (SELECT count(*) FROM schedules WHERE document_id = stopped.document_id)`
  if (REPLACEMENTS.includes(cause)) return
  await reviewTimelines(
    tx,
    ctx,
    shared.map(({ id }) => id),
  )
}
