import { v7 as uuid } from 'uuid'
import { z } from 'zod'
import { lockAllDocuments } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { findCollection } from '@/lib/identity/access/find-collection'
import { operation } from '@/lib/identity/access/operation'
import type { AuditAction } from '@/lib/identity/audit/actions'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { idSchema, lineSchema, listSchema, slugSchema } from '@/lib/platform/schemas'
import { daySchema } from '@/lib/platform/time/days'
import {
  deliverableIdSchema,
  deliverableViewSchema,
  lockDeliverables,
  readDeliverable,
  readDeliverables,
  type DeliverableView,
} from './list-deliverables'
import { requirePlanner } from './may-plan'
import { requireOwners } from './owners'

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
  const collectionOf = await linkDocuments(tx, ctx, inputs)
  const ownerIds = inputs.flatMap(({ ownerId }) => ownerId ?? [])
  await requireOwners(tx, ctx, ownerIds)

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
  const collectionOf = await linkDocuments(tx, ctx, changes)
  const ids = changes.map(({ id }) => id)
  const locked = await lockDeliverables(tx, ctx, ids)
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
  const changedIds = changed.map(({ id }) => id)
  await recordDeliverables(tx, ctx, 'deliverable.updated', changedIds, details)
}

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

/** Locks documents that deliverables are about to name, if the actor may plan them all. Gives each one's collection id. */
async function linkDocuments(
  tx: Queryable,
  ctx: Context,
  inputs: Partial<DeliverableInput>[],
): Promise<Map<string, string>> {
  const ids = inputs.flatMap(({ documentId }) => documentId ?? [])
  const documents = await lockAllDocuments(tx, ctx, ids)
  for (const { collection } of documents) requirePlanner(ctx, collection.path)
  return new Map(documents.map(({ id, collection }) => [id, collection.id]))
}

/** The id of the collection that a deliverable with no document is about to name, if the actor may plan there. */
function linkCollection(ctx: Context, path: string | null | undefined): string | null | undefined {
  if (!path) return path === null ? null : undefined
  const { id } = findCollection(ctx, path)
  requirePlanner(ctx, path)
  return id
}

/** Writes an audit row for each of these deliverables as it now stands. `details` adds to each row, by the deliverable's id. */
async function recordDeliverables(
  tx: Queryable,
  ctx: Context,
  action: Extract<AuditAction, `deliverable.${string}`>,
  ids: string[],
  details: Record<string, object> = {},
): Promise<void> {
  const rows = sql`
    SELECT array_remove(ARRAY[p.collection_id], NULL), p.document_id, v.title,
      jsonb_build_object('deliverableId', p.id, 'title', p.title, 'day', p.day, 'ownerId', p.owner_id) || coalesce(${jsonb(details)} -> p.id::text, '{}')
    FROM deliverables p LEFT JOIN documents d ON d.id = p.document_id LEFT JOIN versions v ON v.id = d.current_version_id
    WHERE p.id = ANY(${uuids(ids)}) ORDER BY p.id`
  await tx.$executeRaw(recordEvents(ctx, action, rows))
}
