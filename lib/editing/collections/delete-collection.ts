import { abilityFor, VERBS } from '@/lib/identity/access/abilities'
import { collectionSchema, type Collection, type Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { recordEvent } from '@/lib/identity/audit/record'
import { sql, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { collectionPathSchema, lockCollection } from './managed-collection'

/** Deletes a collection that holds no documents. Its audit rows stay. */
export const deleteCollection = operation({
  input: collectionPathSchema,
  output: collectionSchema,
  http: {
    method: 'DELETE',
    path: '/collections/{collection}',
    summary: 'Delete an empty collection',
    description: 'It answers CONFLICT unless the collection is empty.',
  },
  desk: 'action',
  changesWorkspace: true,
  async run(ctx, input): Promise<Collection> {
    return ctx.db.transaction(async (tx) => {
      const collection = await lockCollection(tx, ctx, input.collection)
      await requireEmpty(tx, collection)
      await handOverImages(tx, collection)
      await withdrawAbilities(tx, ctx, collection)
      await tx.collection.delete({ where: { id: collection.id } })
      await recordEvent(tx, ctx, { action: 'collection.deleted', details: { ...collection } })
      return collection
    })
  },
})

async function requireEmpty(tx: Queryable, { id, name }: Collection): Promise<void> {
  // The stronger lock waits for a document that is being added, so that it is found.
  await tx.$executeRaw`SELECT FROM collections WHERE id = ${id}::uuid FOR UPDATE`
  const any = { where: { collectionId: id }, select: { id: true } }
  if (await tx.document.findFirst(any)) {
    throw new Refusal('CONFLICT', `${name} still holds documents, perhaps archived ones. Delete them first.`)
  }
  // A deliverable is hidden by its collection, so deleting the collection would show it to everyone.
  if (await tx.deliverable.findFirst(any)) {
    throw new Refusal('CONFLICT', `The calendar still has plans in ${name}. Delete them first.`)
  }
}

/** Moves the images that documents elsewhere use to those documents' collections. The rest are deleted with this one. */
async function handOverImages(tx: Queryable, { id }: Collection): Promise<void> {
  await tx.$executeRaw`
    UPDATE images SET collection_id = d.collection_id
    FROM image_uses u JOIN versions v ON v.id = u.version_id JOIN documents d ON d.id = v.document_id
    WHERE images.collection_id = ${id}::uuid AND u.image_id = images.id`
}

/**
 * Removes a collection's abilities from roles and tokens, which would otherwise apply to a later one with the same
 * path.
 */
async function withdrawAbilities(tx: Queryable, { workspace }: Context, { path }: Collection): Promise<void> {
  const named = sql`${VERBS.map((verb) => abilityFor(path, verb))}::text[]`
  for (const table of [sql`roles`, sql`api_tokens`]) {
    await tx.$executeRaw`
      UPDATE ${table} SET abilities = ARRAY(SELECT held FROM unnest(abilities) held WHERE held <> ALL(${named}))
      WHERE workspace_id = ${workspace.id}::uuid AND abilities && ${named}`
  }
}
