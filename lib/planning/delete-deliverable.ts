import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import type { Queryable } from '@/lib/platform/db/sql'
import { deliverableIdSchema, deliverableViewSchema, lockDeliverables, type DeliverableView } from './list-deliverables'
import { requirePlanner } from './may-plan'
import { recordDeliverables } from './record-deliverables'

/** Deletes a deliverable, and leaves its document and that document's schedule alone. */
export const deleteDeliverable = operation({
  input: deliverableIdSchema,
  output: deliverableViewSchema,
  http: { method: 'DELETE', path: '/deliverables/{deliverableId}', summary: 'Delete a deliverable' },
  desk: 'action',
  async run(ctx, { deliverableId }): Promise<DeliverableView> {
    const [deliverable] = await ctx.db.transaction((tx) => deleteDeliverables(tx, ctx, [deliverableId]))
    return deliverable as DeliverableView
  },
})

/** Deletes any number of deliverables in the caller's transaction, and gives them as they were. */
export async function deleteDeliverables(tx: Queryable, ctx: Context, ids: string[]): Promise<DeliverableView[]> {
  if (ids.length === 0) return []
  const deliverables = await lockDeliverables(tx, ctx, ids)
  for (const { collection } of deliverables) requirePlanner(ctx, collection)
  await recordDeliverables(tx, ctx, 'deliverable.deleted', ids)
  await tx.deliverable.deleteMany({ where: { id: { in: ids } } })
  return deliverables
}
