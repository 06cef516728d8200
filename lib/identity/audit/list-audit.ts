import { z } from 'zod'
import { actorViewSchema } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { fragment, iso, queryOne, sql } from '@/lib/platform/db/sql'
import { cutPage, pageSchema, pagingSchema, windowOf, type Page, type Paging } from '@/lib/platform/paging'
import { isoSchema } from '@/lib/platform/schemas'
import { AUDIT_ACTIONS } from './actions'
import { auditFilterSchema, findEvents, type AuditFilter } from './find-events'

export const listAuditSchema = pagingSchema.extend(auditFilterSchema.shape)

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

export async function countEvents(ctx: Context, filter: AuditFilter, take?: number): Promise<number> {
  const counted = sql`SELECT FROM (${findEvents(ctx, filter, { take })}) found LIMIT ${take ?? null}::int`
  return (
    await queryOne<{ total: number }>(ctx.db.client, sql`SELECT count(*)::int AS total FROM (${counted}) counted`)
  ).total
}
