import { z } from 'zod'
import { collectionJson, type Collection, type Context } from '@/lib/identity/access/context'
import { requireAbility } from '@/lib/identity/access/permissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'

export const collectionPathSchema = z.strictObject({
  collection: idSchema.describe(
    "The collection's path, which never changes: abilities and public addresses are made of it",
  ),
})

/** A collection by its path, for a manager of the workspace, who needs no ability in the collection itself. */
export function managedCollection(ctx: Context, path: string): Collection {
  requireAbility(ctx, 'workspace.manage')
  return ctx.collections.find((each) => each.path === path) ?? refuseUnknown(path)
}

/** Reads a managed collection afresh and locks it until the transaction ends. Documents can still be added meanwhile. */
export async function lockCollection(tx: Queryable, ctx: Context, path: string): Promise<Collection> {
  const { id } = managedCollection(ctx, path)
  const [found] = await tx.$queryRaw<{ collection: Collection }[]>`
    SELECT ${collectionJson('c')} AS collection FROM collections c WHERE id = ${id}::uuid FOR NO KEY UPDATE`
  return found?.collection ?? refuseUnknown(path)
}

function refuseUnknown(path: string): never {
  throw new Refusal('NOT_FOUND', `There is no collection "${path}". Check its path.`)
}
