import { Refusal } from '@/lib/platform/refusal'
import { VERBS } from './abilities'
import type { Collection, Context } from './context'
import { may } from './permissions'

/** A collection by its path. It is "not found" for an actor who has no ability in it. */
export function findCollection(ctx: Context, path: string): Collection {
  const collection = ctx.collections.find((each) => each.path === path)
  if (collection && VERBS.some((verb) => may(ctx, verb, collection))) return collection
  throw new Refusal('NOT_FOUND', `There is no collection "${path}" that you may use. Check its path, or create it.`)
}

/** Narrows the collections that a list may show to the one that it is filtered by, if any. */
export function narrowCollections(ctx: Context, allowedIds: string[], path: string | undefined): string[] {
  if (path === undefined) return allowedIds
  return ctx.collections.filter((each) => each.path === path && allowedIds.includes(each.id)).map(({ id }) => id)
}
