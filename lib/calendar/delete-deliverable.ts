import type { Context } from '@/lib/access/context'
import { lockDeliverable, type DeliverableId, type DeliverableView } from './list-deliverables'
import { requirePlanner } from './may-plan'
import { recordDeliverables } from './record-deliverables'

/** Its document and that document's schedule are untouched. */
export function deleteDeliverable(ctx: Context, { deliverableId }: DeliverableId): Promise<DeliverableView> {
  return ctx.db.transaction(async (tx) => {
    const deliverable = await lockDeliverable(tx, ctx, deliverableId)
    requirePlanner(ctx, deliverable.collection)
    await recordDeliverables(tx, ctx, 'deliverable.deleted', [deliverable.id])
    await tx.deliverable.delete({ where: { id: deliverable.id } })
    return deliverable
  })
}
