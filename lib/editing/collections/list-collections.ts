import { z } from 'zod'
import { VERBS } from '@/lib/identity/access/abilities'
import { collectionSchema, type Collection } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { collectionIdsWhereMay, may, mayManage, requireAbility } from '@/lib/identity/access/permissions'
import { uuids } from '@/lib/platform/db/sql'

/** The collections that the actor may do anything in, by name. Whoever manages the workspace sees them all. */
export const listCollections = operation({
  output: z.array(collectionSchema),
  http: { method: 'GET', path: '/collections', summary: 'List collections' },
  run(ctx): Collection[] {
    if (mayManage(ctx)) return ctx.collections
    return ctx.collections.filter((collection) => VERBS.some((verb) => may(ctx, verb, collection)))
  },
})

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
