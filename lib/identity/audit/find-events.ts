import { z } from 'zod'
import type { Verb } from '@/lib/identity/access/abilities'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay, may } from '@/lib/identity/access/permissions'
import { ifGiven, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import type { PageWindow } from '@/lib/platform/paging'
import { idSchema, instantSchema, isUuid } from '@/lib/platform/schemas'
import { AUDIT_ACTIONS, SLOT_ACTIONS } from './actions'

export const auditFilterSchema = z.object({
  documentId: idSchema.optional(),
  action: z.enum(AUDIT_ACTIONS).optional(),
  actorId: idSchema.optional(),
  from: instantSchema.optional().describe('From this instant on'),
  to: instantSchema.optional().describe('Before this instant'),
})

export type AuditFilter = z.output<typeof auditFilterSchema>

/**
 * A statement that gives the `at` and `id` of the visible rows that fit a filter, in no order. With `take` it stops
 * early, and its result includes the newest `take` rows.
 *
 * A row's action and collections decide who sees it, so the rows that share both form a "stream" which is either wholly
 * visible or wholly hidden. Each visible stream is read from its own range of an index. Walking one index by time would
 * pass over a million rows for a reader of one quiet collection, or for a rare person and action.
 */
export function findEvents(ctx: Context, filter: AuditFilter, { after, take }: Partial<PageWindow> = {}): Sql {
  const { documentId, action, actorId, from, to } = filter
  const scope = sql`
    audit_events WHERE workspace_id = ${ctx.workspace.id}::uuid AND ${ifGiven(actorId, (id) => sql`actor_id = ${id}`)}`
  const shown = sql`${isVisible(ctx)} AND ${ifGiven(action, (is) => sql`action = ${is}`)}`
  const inPeriod = sql`
    ${ifGiven(from, (at) => sql`at >= ${new Date(at)}::timestamp`)}
    AND ${ifGiven(to, (at) => sql`at < ${new Date(at)}::timestamp`)}
    AND ${ifGiven(after, ({ at, id }) => sql`(at, id) < (${at}::timestamp, ${id}::bigint)`)}`

  if (documentId !== undefined) {
    const id = isUuid(documentId) ? documentId : null
    return sql`SELECT at, id FROM ${scope} AND document_id = ${id}::uuid AND ${shown} AND ${inPeriod}`
  }
  const firstStream = (where: Sql): Sql =>
    sql`SELECT action, collection_ids FROM ${scope} AND ${where} ORDER BY action, collection_ids LIMIT 1`
  return sql`
    WITH RECURSIVE streams AS (
      (${firstStream(sql`TRUE`)})
      UNION ALL
      SELECT following.* FROM streams s,
        LATERAL (${firstStream(sql`(action, collection_ids) > (s.action, s.collection_ids)`)}) following
    )
    SELECT newest.* FROM (SELECT * FROM streams WHERE ${shown}) s, LATERAL (
      SELECT at, id FROM ${scope} AND action = s.action AND collection_ids = s.collection_ids AND ${inPeriod}
      ORDER BY at DESC, id DESC LIMIT ${take ?? null}::int
    ) newest`
}

function isVisible(ctx: Context): Sql {
  // An ability for every collection also covers those deleted since, whose rows would otherwise be lost to everyone.
  const allowed = (verb: Verb): Sql =>
    may(ctx, verb, { path: '*' }) ? sql`TRUE` : sql`collection_ids && ${uuids(collectionIdsWhereMay(ctx, verb))}`
  return sql`(
    cardinality(collection_ids) = 0
    OR CASE WHEN action = ANY(${SLOT_ACTIONS}) THEN ${allowed('publish')} ELSE ${allowed('read')} END)`
}
