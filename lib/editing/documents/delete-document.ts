import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import { changeWithHooks, liveVersionChange } from '@/lib/publishing/deployments/status-hooks'
import { unpublishAtOnce } from '@/lib/publishing/deployments/unpublish-pages'
import { dropItems } from '@/lib/publishing/releases/write-items'
import { requireSchedulesAsShown, shownDocumentSchema } from '@/lib/publishing/schedules/as-shown'
import { cancelSchedules, requireMayCancel } from '@/lib/publishing/schedules/cancel-schedules'
import { ofDocuments } from '@/lib/publishing/schedules/schedule-sql'

/** Deletes a document and its versions for good. Its audit rows and its place in past deployments stay. A dated release that had it is suspended. */
export const deleteDocument = operation({
  input: shownDocumentSchema,
  output: z.object({ id: z.string() }),
  http: { method: 'DELETE', path: '/documents/{documentId}', summary: 'Delete a document and its versions' },
  desk: 'action',
  run(ctx, { documentId, expectedSchedules }): Promise<{ id: string }> {
    return changeWithHooks(ctx, documentId, {
      check(document) {
        requireMay(ctx, 'delete', document.collection)
        if (document.live || document.releases.length > 0) requireMay(ctx, 'publish', document.collection)
        requireMayCancel(ctx, document)
        return liveVersionChange(document, 'archived')
      },
      async apply(tx, document) {
        const { id, collection, current } = document
        await requireSchedulesAsShown(tx, ctx, { document }, expectedSchedules)
        await cancelSchedules(tx, ctx, [document], 'deleted')
        await dropItems(tx, ctx, ofDocuments([id]), 'deleted')
        await unpublishAtOnce(tx, ctx, document, { archives: true })
        await tx.document.delete({ where: { id } })
        await recordEvent(tx, ctx, {
          action: 'document.deleted',
          collectionIds: [collection.id],
          document: { id, title: current.title },
          details: { path: current.path },
        })
        return { id }
      },
    })
  },
})
