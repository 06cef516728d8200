import type { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { changeDeliverables } from './change-deliverables'
import { deliverableSchema } from './create-deliverables'
import { deliverableIdSchema, readDeliverable, type DeliverableView } from './list-deliverables'

export const updateDeliverableSchema = deliverableSchema.partial().extend(deliverableIdSchema.shape)

export type UpdateDeliverableInput = z.output<typeof updateDeliverableSchema>

export function updateDeliverable(
  ctx: Context,
  { deliverableId: id, ...change }: UpdateDeliverableInput,
): Promise<DeliverableView> {
  return ctx.db.transaction(async (tx) => {
    await changeDeliverables(tx, ctx, [{ id, ...change }])
    return readDeliverable(tx, ctx, id)
  })
}
