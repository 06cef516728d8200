import { goesOut } from '@/lib/content/documents/schedule-progress'
import { placeOf } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { fragment, sql, uuids, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { cancelSchedulesWhere } from '@/lib/publishing/schedules/cancel-schedules'
import { ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'

/**
 * Whether a row's document has a takedown that is due by `at`, so that its page must not be published for even a moment.
 * The look-up names only the key. With the state beside it, stale statistics make each page read the index of all that
 * is armed: 13 s for a cohort of 20,000.
 */
export const isTakedownDue = fragment(
  (row, at: Sql) => sql`((SELECT ${goesOut('takedown')} AND takedown.due_at <= ${at}
    FROM (SELECT * FROM schedules WHERE document_id = ${row}.document_id AND kind = 'unpublish') takedown) IS TRUE)`,
)

/** Whether a schedule publishes a version. `IS TRUE` keeps the planner on the index of the ids that pick the schedules. */
export const publishesVersion = fragment((s) => sql`(${s}.version_id IS NOT NULL) IS TRUE`)

export const hasLivePage = fragment(
  (s) => sql`(SELECT count(*) > 0 FROM live_pages WHERE document_id = ${s}.document_id)`,
)

/** Whether a release that is ready to go out publishes a takedown's page before the takedown's instant. */
const followsReadyItem = fragment(
  (s) => sql`(SELECT count(*) > 0 FROM schedules item WHERE document_id = ${s}.document_id AND (kind IS NULL
    AND version_id IS NOT NULL AND ${goesOut('item')} AND ready_at < ${s}.due_at) IS TRUE)`,
)

/** Whether a takedown will find a page to unpublish. */
const findsPage = fragment((s) => sql`(${hasLivePage(s)} OR ${followsReadyItem(s)})`)

/** The documents whose due takedown leaves a schedule with nothing to do: itself, if the page is not live, or another. */
export async function findOvertakenByTakedown(db: Queryable, { workspace }: Context): Promise<string[]> {
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT document_id AS id FROM schedules s
    WHERE workspace_id = ${workspace.id}::uuid AND due_at <= (SELECT utc_now()) AND kind = 'unpublish' AND ${goesOut('s')}
      AND (NOT ${findsPage('s')} OR (SELECT count(kind) > 1 FROM schedules WHERE document_id = s.document_id))`
  return found.map(({ id }) => id)
}

/** Where a document's takedown is due, cancels all its schedules but the takedown of a live page, before any hook or build hears of them. */
export async function cancelOvertakenByTakedown(tx: Queryable, ctx: Context, documentIds: string[]): Promise<void> {
  const ids = uuids(documentIds)
  await tx.$executeRaw`SELECT FROM documents WHERE id = ANY(${ids}) ORDER BY id FOR NO KEY UPDATE`
  // Read first, since the takedown that picks a document may itself be cancelled.
  const found = await tx.$queryRaw<{ id: string }[]>`
    SELECT document_id AS id FROM unnest(${ids}) page(document_id) WHERE ${isTakedownDue('page', sql`(SELECT utc_now())`)}`
  const due = uuids(found.map(({ id }) => id))
  const isPointless = fragment(
    (s) => sql`${s}.document_id = ANY(${due}) AND NOT (${s}.kind = 'unpublish' AND ${findsPage(s)})`,
  )
  await cancelForTakedown(tx, ctx, isPointless)
}

/** Cancels schedules that a takedown has left with nothing to do, each with the cause that fits its kind. */
export async function cancelForTakedown(tx: Queryable, ctx: Context, picks: Fragment): Promise<void> {
  // Takedowns go first, because a takedown's audit row may take its title from the publication's version.
  const takedowns = fragment((s) => sql`${picks(s)} AND NOT ${publishesVersion(s)}`)
  await suspendOvertaken(tx, ctx, takedowns)
  await cancelSchedulesWhere(tx, ctx, takedowns, 'not_live')
  await cancelSchedulesWhere(tx, ctx, picks, 'taken_down')
}

/**
 * Suspends the versions that were to go up before these takedowns, which find no page, since the page would now stay up.
 * A page's own takedown is left to cancel its own publication.
 */
export async function suspendOvertaken(tx: Queryable, ctx: Context, takedowns: Fragment): Promise<void> {
  const overtaken = await tx.$queryRaw<{ id: string }[]>`
    SELECT earlier.target_id AS id FROM schedules s, LATERAL (SELECT * FROM schedules WHERE document_id = s.document_id OFFSET 0) earlier
    WHERE ${takedowns('s')} AND (s.kind IS NULL OR earlier.kind IS NULL) AND earlier.version_id IS NOT NULL
      AND earlier.group_type <> 'correction' AND ${placeOf('earlier')} < ${placeOf('s')}`
  const versions = ofTargets(overtaken.map(({ id }) => id))
  if (overtaken.length > 0) await suspendSchedules(tx, ctx, versions, 'taken_down', { again: true })
}
