import { z } from 'zod'
import { actorViewSchema } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { fragment, iso, queryOne, sql, uuids } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { cutPage, pageSchema, pagingSchema, windowOf, type Page, type Paging } from '@/lib/platform/paging'
import { isoSchema } from '@/lib/platform/schemas'
import { AUDIT_ACTIONS } from './actions'
import { auditFilterSchema, findEvents, type AuditFilter } from './find-events'

const listAuditSchema = pagingSchema.extend(auditFilterSchema.shape)

const auditViewSchema = z
  .object({
    id: z.string(),
    action: z.enum(AUDIT_ACTIONS),
    actor: actorViewSchema,
    documentId: z.string().nullable(),
    documentTitle: z.string().nullable(),
    documentExists: z.boolean().describe('False once the document has been deleted'),
    at: isoSchema,
    details: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'AuditEvent' })

export type AuditView = z.output<typeof auditViewSchema>

/** The select list that gives a row of `audit_events` as an `AuditView`. */
export const auditColumns = fragment(
  (e) => sql`
    ${e}.id::text, ${e}.action,
    json_build_object('type', ${e}.actor_type, 'id', ${e}.actor_id, 'name', ${e}.actor_name) AS actor,
    ${e}.document_id AS "documentId", ${e}.document_title AS "documentTitle",
    (SELECT id FROM documents WHERE id = ${e}.document_id) IS NOT NULL AS "documentExists",
    ${iso(sql`${e}.at`)} AS at, ${e}.details`,
)

/** The audit rows that the actor may see, newest first, and exactly how many there are. */
export const listAudit = operation({
  input: listAuditSchema,
  output: pageSchema(auditViewSchema),
  http: { method: 'GET', path: '/audit', summary: 'List audit rows, newest first' },
  async run(ctx, input): Promise<Page<AuditView>> {
    return { ...(await readAudit(ctx, input)), total: await countEvents(ctx, input) }
  },
})

export async function readAudit(ctx: Context, input: AuditFilter & Paging): Promise<Omit<Page<AuditView>, 'total'>> {
  requireAbility(ctx, 'audit.read')
  const window = windowOf(input, /^\d{1,18}$/)
  const found = await ctx.db.client.$queryRaw<AuditView[]>`
    SELECT ${auditColumns('e')}
    FROM audit_events e WHERE e.id = ANY(ARRAY(
      SELECT id FROM (${findEvents(ctx, input, window)}) found ORDER BY at DESC, id DESC LIMIT ${window.take}))
    ORDER BY e.at DESC, e.id DESC`
  const { rows, nextCursor } = cutPage(found, window, ({ at, id }) => ({ at: new Date(at), id }))
  return { items: rows, nextCursor }
}

async function countEvents(ctx: Context, filter: AuditFilter, take?: number): Promise<number> {
  const counted = sql`SELECT FROM (${findEvents(ctx, filter, { take })}) found LIMIT ${take ?? null}::int`
  return (
    await queryOne<{ total: number }>(ctx.db.client, sql`SELECT count(*)::int AS total FROM (${counted}) counted`)
  ).total
}

export interface AuditRow extends AuditView {
  /** Where the event's document is, or was when deleted, such as `news/report`. It tells apart pages with one title. */
  address: string | null
}

/** Lists events for the Audit screen, which asks every few seconds and so does not count a long log to its end. */
export const browseAudit = operation({
  input: listAuditSchema,
  desk: 'query',
  async run(ctx, input: AuditFilter & Paging): Promise<Page<AuditRow>> {
    const { items, nextCursor } = await readAudit(ctx, input)
    const counted = await countEvents(ctx, input, LIMITS.auditRowsCounted + 1)
    const addresses = await readAddresses(ctx, [...new Set(items.flatMap(({ documentId }) => documentId ?? []))])
    return {
      items: items.map((row) => ({ ...row, address: addresses.get(row.documentId) ?? null })),
      nextCursor,
      total: Math.min(counted, LIMITS.auditRowsCounted),
      beyondTotal: counted > LIMITS.auditRowsCounted,
    }
  },
})

async function readAddresses({ db }: Context, documentIds: string[]): Promise<Map<string | null, string>> {
  const rows = await db.client.$queryRaw<{ id: string; address: string }[]>`
    SELECT wanted.id, concat_ws('/', (SELECT path FROM collections WHERE id = collection_id), path) AS address
    FROM unnest(${uuids(documentIds)}) wanted(id), LATERAL (
      SELECT collection_id, (SELECT path FROM versions WHERE id = current_version_id) FROM documents WHERE id = wanted.id
      UNION ALL
      SELECT collection_ids[1], details->>'path' FROM audit_events WHERE document_id = wanted.id AND action = 'document.deleted'
      LIMIT 1) found`
  return new Map(rows.map(({ id, address }) => [id, address]))
}
