import { revertsIdOf } from '@/lib/content/documents/schedule-progress'
import { placeOf } from '@/lib/content/documents/timeline-sql'
import { fragment, sql, uuids, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { dateBeforeUndone, plannedUpdatedAt, publishedAtAfter } from './page-dates'

/** The version that a schedule names. */
export const pinnedVersion = fragment((s) => sql`${s}.version_id`)

/** The id of the version that a document has live once the schedules that `coming` picks have gone out, if it has one. */
export function versionAfter(documentId: Sql, coming: Fragment, versionOf: Fragment = pinnedVersion): Sql {
  // The arrays tell a takedown, whose version is null, from no change at all.
  return sql`(coalesce(
    (SELECT ARRAY[${versionOf('latest')}] FROM schedules latest WHERE latest.document_id = ${documentId} AND (${coming('latest')}) IS TRUE
      ORDER BY ${placeOf('latest')} DESC LIMIT 1),
    (SELECT ARRAY[served.version_id] FROM live_pages served WHERE served.document_id = ${documentId})))[1]`
}

const hasOtherChange = fragment((s) => sql`(SELECT count(*) > 1 FROM schedules WHERE document_id = ${s}.document_id)`)

/** More than so many ids cost more to send with each statement than they save. */
const LISTED_PAGES = 2000

/**
 * Picks the changes of a workspace whose page has another, by a list that is read once. A look-up for each page doubled
 * the time of a preview's index. The list may be a moment old, so nothing that is published may rest on it.
 */
export async function findSharedPages(db: Queryable, workspaceId: string): Promise<Fragment> {
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT document_id AS id FROM schedules WHERE workspace_id = ${workspaceId}::uuid GROUP BY 1 HAVING count(*) > 1 LIMIT ${LISTED_PAGES + 1}`
  if (found.length === 0) return fragment(() => sql`FALSE`)
  return found.length > LISTED_PAGES
    ? hasOtherChange
    : fragment((s) => sql`${s}.document_id = ANY(${uuids(found.map(({ id }) => id))})`)
}

interface Assumed {
  /** When an item with no date goes out. */
  undatedAt?: Date
  /** The version that each change puts up. */
  versionOf?: Fragment
  /** Picks at least the changes whose page has another. */
  sharesPage?: Fragment
}

/**
 * The rows that `live_pages` gains once the schedules that `coming` picks have gone out: for each page, its last such
 * change, unless that is a takedown.
 */
export function arrivingPages(
  coming: Fragment,
  { undatedAt, versionOf = pinnedVersion, sharesPage }: Assumed = {},
): Sql {
  const changesWhere = (where: Sql): Sql => sql`(
    SELECT *, coalesce(due_at, ${undatedAt ?? null}::timestamp) AS planned_at, ${versionOf('s')} AS arriving_id,
      ${revertsIdOf('s')} AS reverts_id
    FROM schedules s WHERE ${where})`
  const arrives = sql`s.version_id IS NOT NULL AND ${coming('s')}`
  const changes = changesWhere(arrives)
  // `IS TRUE` keeps the planner on the look-up by document.
  const steps = sql`${changesWhere(sql`(${arrives}) IS TRUE`)} step WHERE step.document_id = c.document_id`
  // After several changes a page has the date of the last that sets one, or else its own, or else that of the first.
  const dateAfterSeveral = sql`coalesce(
    (SELECT CASE WHEN reverts_id IS NULL THEN planned_at ELSE ${dateBeforeUndone('step', 'published')} END FROM ${steps}
      AND (reverts_id IS NOT NULL OR backdated OR redate AND NOT previous_is_live) ORDER BY ${placeOf('step')} DESC LIMIT 1),
    l.published_at, d.former_published_at, (SELECT min(planned_at) FROM ${steps}))`
  // Outer joins, which the planner drops when nothing is read from them, as in a count.
  return sql`(
    SELECT c.document_id, c.workspace_id, c.collection_id, c.arriving_id AS version_id, v.path, v.locale_tags,
      CASE WHEN ${(sharesPage ?? hasOtherChange)('c')} THEN ${dateAfterSeveral}
        ELSE ${publishedAtAfter('c', { live: sql`l`, document: sql`d` })} END AS published_at,
      ${plannedUpdatedAt('c')} AS updated_at
    FROM ${changes} c
    LEFT JOIN versions v ON v.id = c.arriving_id
    LEFT JOIN documents d ON d.id = c.document_id
    LEFT JOIN live_pages l ON l.document_id = c.document_id
    WHERE CASE WHEN ${sharesPage?.('c') ?? sql`TRUE`} THEN (NOT EXISTS (
      SELECT FROM schedules s WHERE s.document_id = c.document_id AND (${placeOf('s')} > ${placeOf('c')} AND ${coming('s')}) IS TRUE)) IS TRUE
      ELSE TRUE END)`
}
