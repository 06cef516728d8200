import { z } from 'zod'
import { lockAllDocuments, type DocumentState } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { idSchema, listSchema, nameSchema } from '@/lib/platform/schemas'
import { ensureSets } from './ensure-sets'

export const assignSet = operation({
  input: z.strictObject({
    ids: listSchema(idSchema, LIMITS.bulkIds),
    set: nameSchema.nullable().describe('A new name makes the set. Null takes the documents out of theirs'),
  }),
  output: z.object({ changed: z.int() }),
  http: {
    method: 'POST',
    path: '/sets/assign',
    summary: 'Put documents in a set, or in none',
    description: 'All change, or none. It suspends nothing.',
  },
  desk: 'action',
  run(ctx, { ids, set }): Promise<{ changed: number }> {
    return ctx.db.transaction(async (tx) => {
      const documents = await lockAllDocuments(tx, ctx, ids)
      for (const { collection } of documents) requireMay(ctx, 'update', collection)
      return { changed: await putInSet(tx, ctx, documents, set) }
    })
  },
})

/** Puts locked documents in a set, or in none. Returns how many were not there already. */
export async function putInSet(
  tx: Queryable,
  ctx: Context,
  documents: DocumentState[],
  set: string | null,
): Promise<number> {
  const setId = (await ensureSets(tx, ctx, [set])).get(set) ?? null
  const audited = sql`
    SELECT ARRAY[d.collection_id], d.id, v.title, ${jsonb({ set })}
    FROM changed d JOIN versions v ON v.id = d.current_version_id`
  return tx.$executeRaw`
    WITH changed AS (
      UPDATE documents SET set_id = ${setId}::uuid
      WHERE id = ANY(${uuids(documents.map(({ id }) => id))}) AND set_id IS DISTINCT FROM ${setId}::uuid
      RETURNING id, collection_id, current_version_id
    )
    ${recordEvents(ctx, 'document.updated', audited)}`
}
