import { z } from 'zod'
import type { Collection, Context } from '@/lib/access/context'
import { may } from '@/lib/access/permissions'
import { record } from '@/lib/audit/record'
import { collectionPathSchema, lockCollection, managedCollection } from '@/lib/content/managed-collection'
import { REVIEW_STATUSES, whyUnpublishable } from '@/lib/content/status'
import { nameSchema } from '@/lib/core/schemas'
import { queryOne, sql, type Sql } from '@/lib/db/sql'
import { suspendSchedules } from '@/lib/scheduling/disarm'

export const updateCollectionSchema = collectionPathSchema.extend({
  name: nameSchema.optional(),
  publishFrom: z.enum(REVIEW_STATUSES).nullish(),
})

type Input = z.output<typeof updateCollectionSchema>

/** Renames a collection or changes its rule, and suspends the schedules whose version no longer qualifies. */
export async function updateCollection(ctx: Context, { collection: path, ...changes }: Input): Promise<Collection> {
  return ctx.db.transaction(async (tx) => {
    const before = await lockCollection(tx, ctx, path)
    const after = await tx.collection.update({ where: { id: before.id }, data: changes, omit: { workspaceId: true } })
    const locked = await tx.$queryRaw<{ id: string }[]>`
      SELECT id FROM documents WHERE id IN (${disqualified(after)}) ORDER BY id FOR NO KEY UPDATE`
    const documentIds = locked.map(({ id }) => id)
    await suspendSchedules(tx, ctx, documentIds, 'rules_tightened')

    const previous = {
      ...(before.name !== after.name && { previousName: before.name }),
      ...(before.publishFrom !== after.publishFrom && { previousPublishFrom: before.publishFrom }),
    }
    if (Object.keys(previous).length > 0) {
      await record(tx, ctx, { action: 'collection.updated', details: { ...after, ...previous } })
    }
    return after
  })
}

/** How many schedules that change would suspend. Null for someone who may not see the collection's schedules. */
export async function previewCollectionUpdate(ctx: Context, input: Input): Promise<{ suspends: number | null }> {
  const collection = managedCollection(ctx, input.collection)
  if (!may(ctx, 'publish', collection)) return { suspends: null }
  const { publishFrom = collection.publishFrom } = input
  const pending = sql`${disqualified({ ...collection, publishFrom })} AND s.state <> 'needs_reconfirm'`
  return queryOne(ctx.db.client, sql`SELECT count(*)::int AS suspends FROM (${pending}) pending`)
}

function disqualified(collection: Collection): Sql {
  const refused = REVIEW_STATUSES.filter((status) => whyUnpublishable(status, collection))
  return sql`
    SELECT s.document_id FROM schedules s JOIN versions v ON v.id = s.version_id
    WHERE s.collection_id = ${collection.id}::uuid AND s.kind = 'publish' AND v.status::text = ANY(${refused})`
}
