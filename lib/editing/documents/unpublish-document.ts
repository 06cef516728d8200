import type { DocumentState } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { readDocument } from '@/lib/content/documents/read-document'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { Refusal } from '@/lib/platform/refusal'
import { changeWithHooks, liveVersionChange } from '@/lib/publishing/deployments/status-hooks'
import { unpublishAtOnce } from '@/lib/publishing/deployments/unpublish-pages'
import { requireSchedulesAsShown, shownDocumentSchema } from '@/lib/publishing/schedules/as-shown'
import { cancelSchedules } from '@/lib/publishing/schedules/cancel-schedules'

/** Unpublishes a page and cancels its schedules, without ever waiting for a second approver. */
export const unpublishDocument = operation({
  input: shownDocumentSchema,
  output: documentViewSchema,
  http: { method: 'POST', path: '/documents/{documentId}/unpublish', summary: 'Take a page off the site' },
  desk: 'action',
  run(ctx, { documentId, expectedSchedules }): Promise<DocumentView> {
    return changeWithHooks(ctx, documentId, {
      check(document) {
        requireMay(ctx, 'publish', document.collection)
        if (!document.live)
          throw new Refusal('INVALID_TRANSITION', 'This page is not live, so it cannot be unpublished.')
        return liveVersionChange(document, statusOnceUnpublished(document))
      },
      async apply(tx, document) {
        await requireSchedulesAsShown(tx, ctx, { document }, expectedSchedules)
        await cancelSchedules(tx, ctx, [document], 'unpublished')
        await unpublishAtOnce(tx, ctx, document, { archives: false })
        return readDocument(tx, ctx, document.id)
      },
    })
  },
})

function statusOnceUnpublished({ current }: DocumentState): 'draft' | 'archived' {
  return current.status === 'published' ? 'draft' : 'archived'
}
