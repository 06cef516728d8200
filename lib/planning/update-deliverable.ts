import type { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { changeDeliverables } from './change-deliverables'
import { deliverableSchema } from './create-deliverables'
import { deliverableIdSchema, deliverableViewSchema, readDeliverable, type DeliverableView } from './list-deliverables'

export const updateDeliverableSchema = deliverableSchema.partial().extend(deliverableIdSchema.shape)

export type UpdateDeliverableInput = z.output<typeof updateDeliverableSchema>

export const updateDeliverable = operation({
  input: updateDeliverableSchema,
  output: deliverableViewSchema,
  http: { method: 'PATCH', path: '/deliverables/{deliverableId}', summary: 'Change or move a deliverable' },
  desk: 'action',
  run(ctx, { deliverableId: id, ...change }): Promise<DeliverableView> {
    return ctx.db.transaction(async (tx) => {
      await changeDeliverables(tx, ctx, [{ id, ...change }])
      return readDeliverable(tx, ctx, id)
    })
  },
})
