import { z } from 'zod'
import { requireCurrentVersion, type DocumentState } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { SCHEDULE_KINDS, type ScheduleKind } from '@/lib/content/documents/pending'
import { readDocument } from '@/lib/content/documents/read-document'
import { isBefore, STATUSES, verbToMove, whyCannotMove } from '@/lib/content/documents/status'
import { offeredVersion } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import type { ReviewStatus } from '@/lib/identity/access/review-statuses'
import { fragment, sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { changeWithHooks, currentVersionChange, liveVersionChange } from '@/lib/publishing/deployments/status-hooks'
import { unpublishAtOnce } from '@/lib/publishing/deployments/unpublish-pages'
import { expectedSchedulesSchema, requireSchedulesAsShown } from '@/lib/publishing/schedules/as-shown'
import { cancelSchedules, requireMayCancel } from '@/lib/publishing/schedules/cancel-schedules'
import { redateSchema } from '@/lib/publishing/schedules/redate'
import { ofDocuments } from '@/lib/publishing/schedules/schedule-sql'
import { takesCurrent } from '@/lib/publishing/schedules/situation'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'
import { previousVersionSchema } from '@/lib/publishing/schedules/targets'
import { findPendingVersion, reviewPendingVersion } from './review-pending-version'
import { setStatus } from './set-status'

const changeStatusSchema = z.strictObject({
  documentId: idSchema,
  expectedVersionId: idSchema,
  status: z.enum(STATUSES),
  expectedSchedules: expectedSchedulesSchema,
  previousVersionId: previousVersionSchema.describe(
    'With published: the version that the actor saw as the one before this. If that has changed, it does not go out',
  ),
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
    description:
      "The status published publishes it now. For a status of review, expectedVersionId may also name a release's version.",
  },
  desk: 'action',
  async run(ctx, input): Promise<DocumentView> {
    if (input.status === 'published') return publishNow(ctx, input)
    if (input.redate) throw new Refusal('VALIDATION', 'Only publishing gives a page a new date.')
    if (input.status === 'archived') return archive(ctx, input)
    const pending = await findPendingVersion(ctx.db.client, input.documentId, input.expectedVersionId)
    return pending
      ? reviewPendingVersion(ctx, input.documentId, pending, input.status)
      : review(ctx, input, input.status)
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
      const items = fragment(
        (s) => sql`${ofDocuments([document.id])(s)} AND ${offeredVersion(s)} = ${document.current.id}::uuid`,
      )
      if (document.releases.length > 0 && isBefore(to, document.current.status))
        await suspendSchedules(tx, ctx, items, 'moved_back')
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

/** Archiving also unpublishes the document and cancels its schedules. A release that would publish it is suspended. */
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
      const items = fragment((s) => sql`${ofDocuments([document.id])(s)} AND ${s}.version_id IS NOT NULL`)
      if (document.releases.length > 0) await suspendSchedules(tx, ctx, items, 'archived', { again: true })
      await setStatus(tx, ctx, [document], 'archived')
      return readDocument(tx, ctx, document.id)
    },
  })
}
