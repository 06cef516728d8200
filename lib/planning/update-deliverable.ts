import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { deliverableSchema, type DeliverableInput } from './create-deliverables'
import { linkCollection, linkDocuments } from './link-documents'
import {
  deliverableIdSchema,
  deliverableViewSchema,
  lockDeliverables,
  readDeliverable,
  type DeliverableView,
} from './list-deliverables'
import { requirePlanner } from './may-plan'
import { requireOwners } from './owners'
import { recordDeliverables } from './record-deliverables'

export const updateDeliverable = operation({
  input: deliverableSchema.partial().extend(deliverableIdSchema.shape),
  output: deliverableViewSchema,
  http: {
    method: 'PATCH',
    path: '/deliverables/{deliverableId}',
    summary: 'Change or move a deliverable',
    description: 'null clears an owner, a document or a collection.',
  },
  desk: 'action',
  run(ctx, { deliverableId: id, ...change }): Promise<DeliverableView> {
    return ctx.db.transaction(async (tx) => {
      await updateDeliverables(tx, ctx, [{ id, ...change }])
      return readDeliverable(tx, ctx, id)
    })
  },
})

export type DeliverableChange = Partial<DeliverableInput> & { id: string }

/**
 * Changes only the fields given, so that one person's move and another's new title both hold. A deliverable that loses
 * its document keeps its collection, so that nobody new sees it unasked. Any number take the same few statements.
 */
export async function updateDeliverables(tx: Queryable, ctx: Context, changes: DeliverableChange[]): Promise<void> {
  if (changes.length === 0) return
  // Documents are locked before deliverables, in the order that deleting a document takes.
  const collectionOf = await linkDocuments(
    tx,
    ctx,
    changes.flatMap(({ documentId }) => documentId ?? []),
  )
  const locked = await lockDeliverables(
    tx,
    ctx,
    changes.map(({ id }) => id),
  )
  const newOwners: string[] = []

  const rows = changes.map(({ title, day, ownerId, documentId, collection }, index) => {
    const before = locked[index] as (typeof locked)[number]
    requirePlanner(ctx, before.collection)
    if (ownerId && ownerId !== before.owner?.id) newOwners.push(ownerId)
    const keepsDocument = documentId === undefined && before.document
    const collectionId = documentId
      ? collectionOf.get(documentId)
      : keepsDocument
        ? undefined
        : linkCollection(ctx, collection)
    return { id: before.id, title, day, owner_id: ownerId, document_id: documentId, collection_id: collectionId }
  })
  await requireOwners(tx, ctx, newOwners)

  const changed = await tx.$queryRaw<{ id: string }[]>`
    UPDATE deliverables p SET (title, day, owner_id, document_id, collection_id) =
      (after.title, after.day, after.owner_id, after.document_id, after.collection_id)
    FROM jsonb_array_elements(${jsonb(rows)}) change
    JOIN deliverables before ON before.id = (change->>'id')::uuid, jsonb_populate_record(before, change) after
    WHERE p.id = before.id AND to_jsonb(after) <> to_jsonb(before) RETURNING p.id`
  const details = Object.fromEntries(locked.map(({ id, day }) => [id, { previousDay: day }]))
  await recordDeliverables(
    tx,
    ctx,
    'deliverable.updated',
    changed.map(({ id }) => id),
    details,
  )
}
