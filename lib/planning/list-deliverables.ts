import { z } from 'zod'
import { knownCollectionIds } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { selectPage } from '@/lib/platform/db/select-page'
import { fragment, ifGiven, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isUuid, namedSchema } from '@/lib/platform/schemas'
import { daySchema } from '@/lib/platform/time/days'

export const deliverableIdSchema = z.strictObject({ deliverableId: idSchema })

export const deliverableViewSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    day: z.string().meta({ format: 'date' }),
    owner: namedSchema.nullable(),
    document: z.object({ id: z.string(), title: z.string() }).nullable(),
    collection: z.string().nullable().describe('The path of the collection that decides who sees it'),
  })
  .meta({ id: 'Deliverable' })

export type DeliverableView = z.output<typeof deliverableViewSchema>

/** Whether the actor may see a deliverable. One with no collection is visible to whoever may read any collection. */
export const isVisibleDeliverable = fragment((p, ctx: Context) => {
  const known = knownCollectionIds(ctx)
  return sql`
    ${p}.workspace_id = ${ctx.workspace.id}::uuid AND ${known.length > 0}
      AND (${p}.collection_id IS NULL OR ${p}.collection_id = ANY(${uuids(known)}))`
})

export const listDeliverables = operation({
  input: pagingSchema.extend({ from: daySchema.optional(), to: daySchema.optional() }),
  output: pageSchema(deliverableViewSchema),
  http: {
    method: 'GET',
    path: '/deliverables',
    summary: 'List deliverables, earliest first',
    description: 'from and to are days, and both are included.',
  },
  async run(ctx, input): Promise<Page<DeliverableView>> {
    const from = sql`
      deliverables p WHERE ${isVisibleDeliverable('p', ctx)}
        AND ${ifGiven(input.from, (day) => sql`p.day >= ${day}::date`)} AND ${ifGiven(input.to, (day) => sql`p.day <= ${day}::date`)}`
    const listing = { from, at: sql`p.day`, id: sql`p.id`, order: 'oldest first' } as const
    const page = await selectPage(ctx.db.client, listing, windowOf(input))
    return { ...page, items: await readDeliverables(ctx.db.client, ctx, page.items) }
  },
})

export const getDeliverable = operation({
  input: deliverableIdSchema,
  output: deliverableViewSchema,
  http: { method: 'GET', path: '/deliverables/{deliverableId}', summary: 'Get a deliverable' },
  desk: 'query',
  run(ctx, { deliverableId }): Promise<DeliverableView> {
    return readDeliverable(ctx.db.client, ctx, deliverableId)
  },
})

/** Locks deliverables, and gives them in the order of `ids`. Refuses unless the actor may see every one. */
export async function lockDeliverables(tx: Queryable, ctx: Context, ids: string[]): Promise<DeliverableView[]> {
  const valid = ids.filter(isUuid)
  await tx.$executeRaw`SELECT FROM deliverables p WHERE ${isVisibleDeliverable('p', ctx)} AND p.id = ANY(${uuids(valid)}) ORDER BY p.id FOR UPDATE`
  const deliverables = await readDeliverables(tx, ctx, valid)
  if (deliverables.length < ids.length) throw noSuchDeliverable()
  return deliverables
}

export async function readDeliverable(db: Queryable, ctx: Context, id: string): Promise<DeliverableView> {
  const [deliverable] = await readDeliverables(db, ctx, [id].filter(isUuid))
  if (!deliverable) throw noSuchDeliverable()
  return deliverable
}

function noSuchDeliverable(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such deliverable, or you may not see it. It may have been deleted.')
}

/** Reads those of these deliverables that the actor may see, in the order of `ids`. */
export function readDeliverables(db: Queryable, ctx: Context, ids: string[]): Promise<DeliverableView[]> {
  return db.$queryRaw`
    SELECT p.id, p.title, to_char(p.day, 'YYYY-MM-DD') AS day,
      (SELECT json_build_object('id', id, 'name', name) FROM users WHERE id = p.owner_id) AS owner,
      (SELECT json_build_object('id', d.id, 'title', v.title)
        FROM documents d JOIN versions v ON v.id = d.current_version_id WHERE d.id = p.document_id) AS document,
      (SELECT path FROM collections WHERE id = p.collection_id) AS collection
    FROM unnest(${uuids(ids)}) WITH ORDINALITY asked (id, place), deliverables p WHERE ${isVisibleDeliverable('p', ctx)} AND p.id = asked.id
    ORDER BY asked.place`
}
