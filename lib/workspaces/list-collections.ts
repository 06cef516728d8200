import { holds, VERBS } from '@/lib/access/abilities'
import type { Collection, Context } from '@/lib/access/context'
import { may } from '@/lib/access/permissions'

/** The collections that the actor may do anything in, by name. Whoever manages the workspace sees them all. */
export function listCollections(ctx: Context): Collection[] {
  if (holds(ctx.abilities, 'workspace.manage')) return ctx.collections
  return ctx.collections.filter((collection) => VERBS.some((verb) => may(ctx, verb, collection)))
}
