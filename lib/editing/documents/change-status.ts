import { z } from 'zod'
import { requireCurrentVersion, type DocumentState } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { readDocument } from '@/lib/content/documents/get-document'
import { SCHEDULE_KINDS, type ScheduleKind } from '@/lib/content/documents/pending'
import { isBefore, STATUSES, verbToMove, whyCannotMove, type Status } from '@/lib/content/documents/status'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import type { ReviewStatus } from '@/lib/identity/access/review-statuses'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { changeWithHooks, currentVersionChange, liveVersionChange } from '@/lib/publishing/deployments/status-hooks'
import { unpublishAtOnce } from '@/lib/publishing/deployments/unpublish-pages'
import { expectedSchedulesSchema, requireSchedulesAsShown } from '@/lib/publishing/schedules/as-shown'
import { redateSchema } from '@/lib/publishing/schedules/redate'
import { takesCurrent } from '@/lib/publishing/schedules/situation'
import { cancelSchedules, requireMayCancel } from '@/lib/publishing/schedules/stop-schedules'

const changeStatusSchema = z.strictObject({
  documentId: idSchema,
  expectedVersionId: idSchema,
  status: z.enum(STATUSES),
  expectedSchedules: expectedSchedulesSchema,
  redate: redateSchema.describe(
    'With published: gives a page that is off the site the present date, and not its earlier one',
  ),
})

type Input = z.output<typeof changeStatusSchema>

export const changeStatus = operation({
  input: changeStatusSchema,
  output: documentViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/status',
    summary: 'Move a document through review, publish it now, or archive it',
    description: 'The status published publishes it now.',
  },
  desk: 'action',
  async run(ctx, input): Promise<DocumentView> {
    if (input.status === 'published') return publishNow(ctx, input)
    if (input.redate) throw new Refusal('VALIDATION', 'Only publishing gives a page a new date.')
    if (input.status === 'archived') return archive(ctx, input)
    return review(ctx, input, input.status)
  },
})

function review(ctx: Context, input: Input, to: ReviewStatus): Promise<DocumentView> {
  return changeWithHooks(ctx, input.documentId, {
    check(document) {
      requireMay(ctx, verbToMove(to, { isLive: document.live !== null }), document.collection)
      requireCurrentVersion(document, input.expectedVersionId)
      const reason = whyCannotMove(document.current.status, to)
      if (reason) throw new Refusal('INVALID_TRANSITION', reason)
      requireMayCancel(ctx, document, cancelledByMove(document, to))
      return currentVersionChange(document, to)
    },
    async apply(tx, document) {
      const kinds = cancelledByMove(document, to)
      await requireSchedulesAsShown(tx, ctx, { document, kinds }, input.expectedSchedules)
      await cancelSchedules(tx, ctx, [document], 'moved_back', kinds)
      await setStatus(tx, ctx, [document], to)
      return readDocument(tx, ctx, document.id)
    },
  })
}

/** A move back cancels whatever is waiting to publish the current version. A move forward leaves it as it is. */
function cancelledByMove({ current, pending }: DocumentState, to: ReviewStatus): ScheduleKind[] {
  if (!isBefore(to, current.status)) return []
  return SCHEDULE_KINDS.filter((kind) => {
    const schedule = pending[kind]
    return schedule && (schedule.version?.id === current.id || takesCurrent({ kind, ...schedule }))
  })
}

/** Archiving also unpublishes the document and cancels its schedules. */
function archive(ctx: Context, input: Input): Promise<DocumentView> {
  return changeWithHooks(ctx, input.documentId, {
    check(document) {
      requireMay(ctx, verbToMove('archived', { isLive: document.live !== null }), document.collection)
      requireCurrentVersion(document, input.expectedVersionId)
      requireMayCancel(ctx, document)
      const unpublished = document.current.status === 'published' ? [] : currentVersionChange(document, 'archived')
      return [...liveVersionChange(document, 'archived'), ...unpublished]
    },
    async apply(tx, document) {
      await requireSchedulesAsShown(tx, ctx, { document }, input.expectedSchedules)
      await cancelSchedules(tx, ctx, [document], 'archived')
      await unpublishAtOnce(tx, ctx, document, { archives: true })
      await setStatus(tx, ctx, [document], 'archived')
      return readDocument(tx, ctx, document.id)
    },
  })
}

/** Gives the current versions of locked documents another status. The caller has checked the actor's permission. */
export async function setStatus(tx: Queryable, ctx: Context, documents: DocumentState[], to: Status): Promise<void> {
  const moves = documents
    .filter(({ current }) => current.status !== to)
    .map(({ id, collection, current }) => ({
      id,
      collectionId: collection.id,
      title: current.title,
      details: { versionId: current.id, from: current.status, to },
    }))
  const audited = sql`
    SELECT ARRAY["collectionId"], id, title, details
    FROM jsonb_to_recordset(${jsonb(moves)}) AS move(id uuid, "collectionId" uuid, title text, details jsonb)`
  await tx.$executeRaw`
    WITH moved AS (
      UPDATE versions SET status = ${to}::status WHERE id = ANY(${uuids(moves.map(({ details }) => details.versionId))})
    )
    ${recordEvents(ctx, 'document.status_changed', audited)}`
}
