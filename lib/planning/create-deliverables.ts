import { v7 as uuid } from 'uuid'
import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { idSchema, lineSchema, listSchema, slugSchema } from '@/lib/platform/schemas'
import { daySchema } from '@/lib/platform/time/days'
import { linkCollection, linkDocuments } from './link-documents'
import { deliverableViewSchema, readDeliverable, readDeliverables, type DeliverableView } from './list-deliverables'
import { requirePlanner } from './may-plan'
import { requireOwners } from './owners'
import { recordDeliverables } from './record-deliverables'

export const deliverableSchema = z.strictObject({
  title: lineSchema(LIMITS.titleLength).min(1, 'Enter a title.'),
  day: daySchema,
  ownerId: idSchema
    .nullable()
    .optional()
    .describe("A member's user id. Left out of a new deliverable, it is the actor's; null is nobody"),
  documentId: idSchema.nullable().optional(),
  collection: slugSchema
    .nullable()
    .optional()
    .describe(
      "The path of the collection whose readers see it; null is any collection's. A document's own outranks it",
    ),
})

export type DeliverableInput = z.output<typeof deliverableSchema>

export const createDeliverable = operation({
  input: deliverableSchema,
  output: deliverableViewSchema,
  http: { method: 'POST', path: '/deliverables', summary: 'Plan a deliverable', status: 201 },
  desk: 'action',
  run(ctx, input): Promise<DeliverableView> {
    return ctx.db.transaction(async (tx) => {
      const [id = ''] = await insertDeliverables(tx, ctx, [input])
      return readDeliverable(tx, ctx, id)
    })
  },
})

export const createDeliverables = operation({
  input: z.strictObject({
    deliverables: listSchema(deliverableSchema, LIMITS.batchDeliverables),
  }),
  output: z.object({ items: z.array(deliverableViewSchema) }),
  http: { method: 'POST', path: '/deliverables/batch', summary: 'Plan many deliverables, all or none', status: 201 },
  run(ctx, { deliverables }): Promise<{ items: DeliverableView[] }> {
    return ctx.db.transaction(async (tx) => ({
      items: await readDeliverables(tx, ctx, await insertDeliverables(tx, ctx, deliverables)),
    }))
  },
})

/**
 * Checks and inserts any number of deliverables in the same few statements, in the caller's transaction. Gives their
 * ids in order.
 */
export async function insertDeliverables(tx: Queryable, ctx: Context, inputs: DeliverableInput[]): Promise<string[]> {
  requirePlanner(ctx)
  const collectionOf = await linkDocuments(
    tx,
    ctx,
    inputs.flatMap(({ documentId }) => documentId ?? []),
  )
  await requireOwners(
    tx,
    ctx,
    inputs.flatMap(({ ownerId }) => ownerId ?? []),
  )

  const rows = inputs.map(({ title, day, ownerId = ctx.actor.userId, documentId, collection }) => ({
    id: uuid(),
    workspace_id: ctx.workspace.id,
    title,
    day,
    owner_id: ownerId,
    document_id: documentId,
    collection_id: documentId ? collectionOf.get(documentId) : linkCollection(ctx, collection),
  }))
  await tx.$executeRaw`INSERT INTO deliverables SELECT * FROM jsonb_populate_recordset(NULL::deliverables, ${jsonb(rows)})`
  const ids = rows.map(({ id }) => id)
  await recordDeliverables(tx, ctx, 'deliverable.created', ids)
  return ids
}
