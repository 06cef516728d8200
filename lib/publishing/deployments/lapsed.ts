import { goesOut } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { endSchedules } from '@/lib/publishing/schedules/disarm'

/**
 * Whether the page of the schedule `s` was due to come down by `at`, so that it must not go up for even a moment.
 * Only the key is in its `WHERE`. With the state there, stale statistics had each page read the index of all that is
 * armed: 13 s for a cohort of 20,000.
 */
export function hasLapsed(at: Sql, documentId = sql`s.document_id`): Sql {
  return sql`((SELECT ${goesOut('s')} AND s.due_at <= ${at}
    FROM (SELECT * FROM schedules WHERE document_id = ${documentId} AND kind = 'unpublish') s) IS TRUE)`
}

/** The documents that are due to come down, and so are not live or have something else pending that is now pointless. */
export async function findLapsed(db: Queryable, { workspace }: Context): Promise<string[]> {
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT document_id AS id FROM schedules s
    WHERE workspace_id = ${workspace.id}::uuid AND due_at <= (SELECT utc_now()) AND kind = 'unpublish' AND ${goesOut('s')}
      AND (NOT ${IS_LIVE} OR (SELECT count(*) > 1 FROM schedules WHERE document_id = s.document_id))`
  return found.map(({ id }) => id)
}

/** `IS TRUE` keeps the planner on the index of the ids beside it. */
export const PUTS_UP = sql`(version_id IS NOT NULL) IS TRUE`

export const IS_LIVE = sql`(SELECT count(*) > 0 FROM live_pages WHERE document_id = s.document_id)`

/** Cancels all that is pending on those documents but the takedown of a live page, before any hook or build hears of it. */
export async function dropLapsed(tx: Queryable, ctx: Context, documentIds: string[]): Promise<void> {
  const ids = uuids(documentIds)
  await tx.$executeRaw`SELECT FROM documents WHERE id = ANY(${ids}) ORDER BY id FOR NO KEY UPDATE`
  // Read first, since a page no longer counts as lapsed once its takedown is cancelled.
  const found = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM unnest(${ids}) page(id) WHERE ${hasLapsed(sql`(SELECT utc_now())`, sql`page.id`)}`
  const lapsed = uuids(found.map(({ id }) => id))
  await endLapsed(tx, ctx, sql`document_id = ANY(${lapsed}) AND NOT (kind = 'unpublish' AND ${IS_LIVE})`)
}

/** Cancels the schedules that a takedown has left with nothing to do. */
export async function endLapsed(tx: Queryable, ctx: Context, where: Sql): Promise<void> {
  // A takedown goes before its publication, whose version it may be named after.
  await endSchedules(tx, ctx, () => sql`${where} AND NOT ${PUTS_UP}`, 'not_live')
  await endSchedules(tx, ctx, () => where, 'taken_down')
}
