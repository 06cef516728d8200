import { z } from 'zod'
import type { ActorView } from '@/lib/access/actor'
import type { Context } from '@/lib/access/context'
import { collectionIdsWhereMay, requireAbility } from '@/lib/access/permissions'
import { cutPage, pagingSchema, windowOf, type Page } from '@/lib/core/paging'
import { idSchema, instantSchema, isUuid } from '@/lib/core/schemas'
import { given, iso, queryOne, sql, uuids, type Sql } from '@/lib/db/sql'
import { AUDIT_ACTIONS, SLOT_ACTIONS, type AuditAction } from './actions'

export const listAuditSchema = pagingSchema.extend({
  documentId: idSchema.optional(),
  action: z.enum(AUDIT_ACTIONS).optional(),
  actorId: idSchema.optional(),
  /** From this instant on. */
  from: instantSchema.optional(),
  /** Before this instant. */
  to: instantSchema.optional(),
})

type Input = z.output<typeof listAuditSchema>

export interface AuditView {
  id: string
  action: AuditAction
  actor: ActorView
  documentId: string | null
  documentTitle: string | null
  at: string
  details: Record<string, unknown>
}

/** The audit rows that the actor may see, newest first. */
export async function listAudit(ctx: Context, input: Input): Promise<Page<AuditView>> {
  requireAbility(ctx, 'audit.read')
  const window = windowOf(input, /^\d{1,18}$/)
  const from = visibleEvents(ctx, input)

  const found = await ctx.db.client.$queryRaw<AuditView[]>`
    SELECT e.id::text, action, json_build_object('type', actor_type, 'id', actor_id, 'name', actor_name) AS actor,
      document_id AS "documentId", document_title AS "documentTitle", ${iso(sql`e.at`)} AS at, details
    FROM ${from} AND ${given(window.after, ({ at, id }) => sql`(e.at, e.id) < (${at}::timestamp, ${id}::bigint)`)}
    ORDER BY e.at DESC, e.id DESC LIMIT ${window.take}`
  const { total } = await queryOne<{ total: number }>(ctx.db.client, sql`SELECT count(*)::int AS total FROM ${from}`)
  const { rows, nextCursor } = cutPage(found, window, ({ at, id }) => ({ at: new Date(at), id }))
  return { items: rows, total, nextCursor }
}

function visibleEvents(ctx: Context, input: Input): Sql {
  return sql`
    audit_events e WHERE workspace_id = ${ctx.workspace.id}::uuid
      AND (collection_ids = '{}' OR collection_ids && CASE WHEN action = ANY(${SLOT_ACTIONS})
        THEN ${uuids(collectionIdsWhereMay(ctx, 'publish'))} ELSE ${uuids(collectionIdsWhereMay(ctx, 'read'))} END)
      AND ${given(input.documentId, (id) => sql`document_id = ${isUuid(id) ? id : null}::uuid`)}
      AND ${given(input.action, (action) => sql`action = ${action}`)}
      AND ${given(input.actorId, (id) => sql`actor_id = ${id}`)}
      AND ${given(input.from, (at) => sql`e.at >= ${new Date(at)}::timestamp`)}
      AND ${given(input.to, (at) => sql`e.at < ${new Date(at)}::timestamp`)}`
}
