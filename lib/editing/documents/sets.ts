import { z } from 'zod'
import { lockAllDocuments, type DocumentState } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { collectionIdsWhereMay, requireMay } from '@/lib/identity/access/permissions'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { idSchema, listSchema, namedSchema, nameSchema } from '@/lib/platform/schemas'

export interface SetView {
  id: string
  name: string
}

/** The sets that hold a document which the actor may read, by name. A set's name alone can reveal what is planned. */
export const listSets = operation({
  output: z.array(namedSchema),
  http: { method: 'GET', path: '/sets', summary: 'List the sets that hold a readable document' },
  desk: 'query',
  run(ctx): Promise<SetView[]> {
    return ctx.db.client.$queryRaw`
      SELECT sets.id, sets.name FROM document_sets sets, LATERAL (
        SELECT FROM documents
        WHERE set_id = sets.id AND collection_id = ANY(${uuids(collectionIdsWhereMay(ctx, 'read'))}) LIMIT 1
      ) readable
      WHERE sets.workspace_id = ${ctx.workspace.id}::uuid
      ORDER BY lower(sets.name), sets.name`
  },
})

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

/** The ids of the sets with these names, making any that is new. */
export async function ensureSets(
  tx: Queryable,
  ctx: Context,
  given: (string | null | undefined)[],
): Promise<Map<string | null | undefined, string>> {
  const names = [...new Set(given)].filter((name) => typeof name === 'string').sort()
  if (names.length === 0) return new Map()
  const workspaceId = ctx.workspace.id
  await tx.documentSet.createMany({ data: names.map((name) => ({ workspaceId, name })), skipDuplicates: true })
  const sets = await tx.documentSet.findMany({ where: { workspaceId, name: { in: names } } })
  return new Map(sets.map(({ name, id }) => [name, id]))
}
