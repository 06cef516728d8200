import { z } from 'zod'
import type { Collection, Context } from '@/lib/access/context'
import { requireAbility } from '@/lib/access/permissions'
import { record } from '@/lib/audit/record'
import { REVIEW_STATUSES, whyUnpublishable } from '@/lib/content/status'
import { Refusal } from '@/lib/core/refusal'
import { idSchema, nameSchema } from '@/lib/core/schemas'
import { sql, type Queryable } from '@/lib/db/sql'
import { suspendSchedules } from '@/lib/scheduling/disarm'

export const updateCollectionSchema = z.strictObject({
  /** The collection's path, which never changes: abilities and public addresses are made of it. */
  collection: idSchema,
  name: nameSchema.optional(),
  publishFrom: z.enum(REVIEW_STATUSES).nullish(),
})

/** Renames a collection or changes its rule, and suspends the schedules whose version no longer qualifies. */
export async function updateCollection(
  ctx: Context,
  { collection: path, ...changes }: z.output<typeof updateCollectionSchema>,
): Promise<Collection> {
  requireAbility(ctx, 'workspace.manage')
  const id = ctx.collections.find((each) => each.path === path)?.id
  if (!id) throw new Refusal('NOT_FOUND', `There is no collection "${path}". Check its path.`)

  return ctx.db.transaction(async (tx) => {
    const collection = await tx.collection.update({ where: { id }, data: changes, omit: { workspaceId: true } })
    await suspendSchedules(tx, ctx, await lockDisqualified(tx, collection), 'rules_tightened')
    await record(tx, ctx, { action: 'collection.updated', details: { ...collection } })
    return collection
  })
}

async function lockDisqualified(tx: Queryable, collection: Collection): Promise<string[]> {
  const refused = REVIEW_STATUSES.filter((status) => whyUnpublishable(status, collection))
  const disqualified = sql`
    SELECT s.document_id FROM schedules s JOIN versions v ON v.id = s.version_id
    WHERE s.collection_id = ${collection.id}::uuid AND s.kind = 'publish' AND v.status::text = ANY(${refused})`
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM documents WHERE id IN (${disqualified}) ORDER BY id FOR NO KEY UPDATE`
  return rows.map(({ id }) => id)
}
