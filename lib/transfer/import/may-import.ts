import type { Collection, Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'

/** An import must see the pages that it matches, and be able to change something. Each row is then checked by itself. */
export function mayImport(ctx: Pick<Context, 'abilities'>, collection: Pick<Collection, 'path'>): boolean {
  const mayWrite = may(ctx, 'create', collection) || may(ctx, 'update', collection)
  return may(ctx, 'publish', collection) || (may(ctx, 'read', collection) && mayWrite)
}

/** Whether the actor may import into any collection, counting one that an export would create. */
export function mayImportAnywhere(ctx: Pick<Context, 'abilities' | 'collections'>): boolean {
  return [...ctx.collections, { path: '*' }].some((collection) => mayImport(ctx, collection))
}
