import { lockDocument } from '@/lib/content/documents/document-state'
import { operation } from '@/lib/identity/access/operation'
import { lockOwnRelease } from './find-release'
import { itemViewSchema, requireItem, type ItemView } from './item-view'
import { itemIdSchema } from './put-item'
import { dropItems, ofItem } from './write-items'

export const removeReleaseItem = operation({
  input: itemIdSchema,
  output: itemViewSchema,
  http: {
    method: 'DELETE',
    path: '/releases/{releaseId}/items/{documentId}',
    summary: 'Take a page out of a release',
    description: 'It answers with the item as it was. A release that has a date then needs re-confirmation.',
  },
  desk: 'action',
  run(ctx, input): Promise<ItemView> {
    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      const release = await lockOwnRelease(tx, ctx, input)
      const where = ofItem(release.id, document.id)
      const item = await requireItem(tx, ctx, where)
      await dropItems(tx, ctx, where, 'removed')
      return item
    })
  },
})
