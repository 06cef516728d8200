import { z } from 'zod'
import { VERBS } from '@/lib/identity/access/abilities'
import { collectionSchema, type Collection } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { may, mayManage } from '@/lib/identity/access/permissions'

/** The collections that the actor may do anything in, by name. Whoever manages the workspace sees them all. */
export const listCollections = operation({
  output: z.array(collectionSchema),
  http: { method: 'GET', path: '/collections', summary: 'List collections' },
  run(ctx): Collection[] {
    if (mayManage(ctx)) return ctx.collections
    return ctx.collections.filter((collection) => VERBS.some((verb) => may(ctx, verb, collection)))
  },
})
