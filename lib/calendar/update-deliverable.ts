import { isDeepStrictEqual } from 'node:util'
import type { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { deliverableSchema } from './create-deliverables'
import { linkDocuments } from './link-documents'
import { deliverableIdSchema, lockDeliverable, readDeliverable, type DeliverableView } from './list-deliverables'
import { requirePlanner } from './may-plan'
import { requireOwners } from './owners'
import { recordDeliverables } from './record-deliverables'

export const updateDeliverableSchema = deliverableSchema.partial().extend(deliverableIdSchema.shape)

export type UpdateDeliverableInput = z.output<typeof updateDeliverableSchema>

/** Changes only the fields given, so that one person's move and another's new title both hold. */
export function updateDeliverable(ctx: Context, input: UpdateDeliverableInput): Promise<DeliverableView> {
  const { deliverableId, title, day, ownerId, documentId } = input
  return ctx.db.transaction(async (tx) => {
    // The document is locked first, as deleting it would.
    const collectionId = documentId && (await linkDocuments(tx, ctx, [documentId])).get(documentId)
    const before = await lockDeliverable(tx, ctx, deliverableId)
    requirePlanner(ctx, before.collection)
    if (ownerId && ownerId !== before.owner?.id) await requireOwners(tx, ctx, [ownerId])

    await tx.deliverable.update({
      where: { id: before.id },
      data: { title, day: day && new Date(day), ownerId, documentId, collectionId },
    })
    const after = await readDeliverable(tx, ctx, before.id)
    if (!isDeepStrictEqual(before, after)) {
      await recordDeliverables(tx, ctx, 'deliverable.updated', [after.id], { previousDay: before.day })
    }
    return after
  })
}
