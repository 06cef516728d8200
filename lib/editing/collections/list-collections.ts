import { VERBS } from '@/lib/identity/access/abilities'
import type { Collection, Context } from '@/lib/identity/access/context'
import { manages, may } from '@/lib/identity/access/permissions'

/** The collections that the actor may do anything in, by name. Whoever manages the workspace sees them all. */
export function listCollections(ctx: Context): Collection[] {
  if (manages(ctx)) return ctx.collections
  return ctx.collections.filter((collection) => VERBS.some((verb) => may(ctx, verb, collection)))
}
