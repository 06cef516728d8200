import type { Collection } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { collectionIdsWhereMay, requireAbility } from '@/lib/identity/access/permissions'
import { uuids } from '@/lib/platform/db/sql'

export interface SizedCollection extends Collection {
  /** How many documents the collection has, or null if the actor may not read them. */
  documents: number | null
}

/** Every collection with how much it holds, by name. */
export const listCollectionSizes = operation({
  desk: 'query',
  async run(ctx): Promise<SizedCollection[]> {
    requireAbility(ctx, 'workspace.manage')
    const sizes = await ctx.db.client.$queryRaw<{ id: string; documents: number }[]>`
      SELECT readable.id, (SELECT count(*)::int FROM documents WHERE collection_id = readable.id) AS documents
      FROM unnest(${uuids(collectionIdsWhereMay(ctx, 'read'))}) readable (id)`
    const byId = new Map(sizes.map(({ id, documents }) => [id, documents]))
    return ctx.collections.map((collection) => ({ ...collection, documents: byId.get(collection.id) ?? null }))
  },
})
