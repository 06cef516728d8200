import { z } from 'zod'
import { sourceIdSchema } from '@/lib/content/documents/content-schema'
import { knownCollectionIds } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, listSchema, nameSchema } from '@/lib/platform/schemas'

export const selectionSchema = z.object({
  ids: listSchema(idSchema, LIMITS.bulkIds).optional().describe('Give exactly one of ids, set and sourceIds'),
  set: nameSchema.optional().describe("A set's name"),
  sourceIds: listSchema(sourceIdSchema, LIMITS.bulkIds)
    .optional()
    .describe('The git revisions that versions were saved with'),
})

export type Selection = z.output<typeof selectionSchema>

/**
 * The ids that a selection names: as given, or else those that the actor may know of, oldest first. A pipeline also gets
 * those outside its trust, so that a page of its own revision is reported as skipped, and never left behind silently.
 */
export async function selectedIds(ctx: Context, { ids, set, sourceIds }: Selection): Promise<string[]> {
  if ([ids, set, sourceIds].filter((each) => each !== undefined).length !== 1) {
    throw new Refusal('VALIDATION', 'Choose the pages by exactly one of ids, set and sourceIds.')
  }
  const isPipeline = ctx.actor.type === 'ci'
  if (isPipeline && !sourceIds) throw new Refusal('FORBIDDEN', 'A pipeline can choose pages only by sourceIds.')
  if (ids) return [...new Set(ids)]

  const found = await ctx.db.client.document.findMany({
    where: {
      collectionId: { in: isPipeline ? ctx.collections.map(({ id }) => id) : knownCollectionIds(ctx) },
      ...(sourceIds ? { versions: { some: { sourceId: { in: sourceIds } } } } : { set: { name: set } }),
    },
    select: { id: true },
    orderBy: { id: 'asc' },
    take: LIMITS.bulkPages + 1,
  })
  if (set && found.length === 0) {
    throw new Refusal('NOT_FOUND', `There is no set "${set}" with documents that you may read. Check its name.`)
  }
  if (found.length > LIMITS.bulkPages) {
    const limit = LIMITS.bulkPages.toLocaleString('en')
    throw new Refusal('TOO_LARGE', `That selects more than ${limit} pages. Schedule them in parts, by their ids.`)
  }
  return found.map(({ id }) => id)
}
