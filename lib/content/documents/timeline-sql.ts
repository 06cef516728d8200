import { fragment, sql, type Fragment, type Sql } from '@/lib/platform/db/sql'
import { goesOut, isArmed } from './schedule-progress'

const FIRST_ID = sql`'00000000-0000-0000-0000-000000000000'::uuid`

/**
 * A schedule's place on its page's timeline, as a row to compare or sort by. A correction comes first and undated
 * releases last. At one instant a page's own schedule leads, and then releases in the order that they were made.
 */
export const placeOf = fragment(
  (s) => sql`ROW(${s}.group_type <> 'correction', coalesce(${s}.due_at, 'infinity'::timestamp),
    coalesce(${s}.release_id, ${FIRST_ID}), ${s}.version_id IS NULL)`,
)

/** The place that a release's items have on their timelines, to compare with `placeOf`. */
export const placeOfRelease = fragment(
  (r) => sql`ROW(TRUE, coalesce(${r}.due_at, 'infinity'::timestamp), ${r}.id, FALSE)`,
)

/** The version that a document has live or, if it is off the site, had last. */
export const lastLiveVersion = fragment(
  (d) => sql`coalesce((SELECT version_id FROM live_pages WHERE document_id = ${d}.id), ${d}.former_version_id)`,
)

/**
 * Which earlier schedules come before a change as of `now`. One that is held still does, until the change itself is
 * due. A correction always does, because nothing can be armed while it waits.
 */
export function precedes(change: Sql, now: Sql): Fragment {
  return fragment(
    (e) =>
      sql`(${change}.due_at IS NULL OR ${change}.due_at > ${now} OR ${e}.group_type = 'correction' OR ${goesOut(e)})`,
  )
}

/**
 * A table of one row about what comes just before a change, which has a schedule's columns: the `id` of the last version
 * to be up, and whether the page `is_live` then. `counts` picks the earlier schedules that are taken to have gone out.
 */
export const previousOf = fragment((change, counts: Fragment = precedes(change, sql`(SELECT utc_now())`)) => {
  const latestFirst = sql`ORDER BY ${placeOf('earlier')} DESC`
  const live = sql`(SELECT version_id FROM live_pages WHERE document_id = ${change}.document_id)`
  // `IS TRUE` keeps the planner on the look-up by document.
  return sql`(
    SELECT coalesce((array_agg(earlier.version_id ${latestFirst}) FILTER (WHERE earlier.version_id IS NOT NULL))[1], ${live},
        (SELECT former_version_id FROM documents WHERE id = ${change}.document_id)) AS id,
      coalesce((array_agg(earlier.version_id IS NOT NULL ${latestFirst}))[1], ${live} IS NOT NULL) AS is_live
    FROM schedules earlier WHERE earlier.document_id = ${change}.document_id
      AND (earlier.target_id IS DISTINCT FROM ${change}.target_id AND ${placeOf('earlier')} < ${placeOf(change)}
        AND ${counts('earlier')}) IS TRUE)`
})

/**
 * The base of a row of `versions`, given the id of the version before it, and the target id of the schedule that takes
 * it, if any does. A first version, and a plain edit of the previous one, need no search.
 */
export const baseOf = fragment(
  (v, previousId: Sql, targetId: Sql = sql`NULL::uuid`) => sql`CASE
    WHEN ${targetId} IS NULL AND ${v}.base_id IS NULL AND ${v}.parent_id IS NOT DISTINCT FROM ${previousId} THEN ${v}.parent_id
    ELSE base_of(${v}.id, ${previousId}, ${targetId}) END`,
)

/** Whether confirming a schedule would take the draft in place of the version that it names. */
export const takesDraft = fragment((s) => sql`(${s}.pins_draft AND ${s}.state IS NOT DISTINCT FROM 'needs_reconfirm')`)

/** The version that a schedule puts up once it is confirmed. Null for a takedown. */
export const offeredVersion = fragment(
  (s) => sql`CASE WHEN ${takesDraft(s)} THEN (SELECT current_version_id FROM documents WHERE id = ${s}.document_id)
    ELSE ${s}.version_id END`,
)

/** The base of a schedule's `offeredVersion`. */
export const offeredBase = fragment(
  (s) =>
    sql`CASE WHEN ${takesDraft(s)} THEN base_of(${offeredVersion(s)}, ${s}.previous_id, ${s}.target_id) ELSE ${s}.base_id END`,
)

/** Whether a text was written over another version than the one that now comes before it. */
export function differsInBase(versionId: Sql, baseId: Sql, previousId: Sql): Sql {
  return sql`(${versionId} IS NOT NULL AND ${versionId} IS DISTINCT FROM ${previousId} AND ${baseId} IS DISTINCT FROM ${previousId})`
}

export const hasChangedBase = fragment((s) => differsInBase(offeredVersion(s), offeredBase(s), sql`${s}.previous_id`))

/** The base that a person gives a version by authorizing it over the previous one. A version is never its own base. */
export function acceptedBase(versionId: Sql, baseId: Sql, previousId: Sql): Sql {
  return sql`CASE WHEN ${versionId} = ${previousId} THEN ${baseId} ELSE ${previousId} END`
}

/**
 * For a document and its current version: the base of the draft, if the live page has changed under it. It is null
 * otherwise, and also for a draft that continues a version which is pending.
 */
export const outdatedBase = fragment((d, v: Sql) => {
  const follower = sql`(SELECT target_id FROM schedules WHERE document_id = ${d}.id AND (pins_draft AND previous_id = live.version_id) IS TRUE LIMIT 1)`
  return sql`(
    SELECT base.id FROM live_pages live, LATERAL (SELECT ${baseOf(v, sql`live.version_id`, follower)} AS id OFFSET 0) base
    WHERE live.document_id = ${d}.id AND live.version_id <> ${v}.id AND base.id <> live.version_id
      AND (SELECT count(*) = 0 FROM schedules WHERE version_id = base.id))`
})

/** Whether a version comes after a dated change to its page that waits for a person, and so may lose its base. */
export const followsHeldChange = fragment(
  (s) => sql`(${s}.version_id IS NOT NULL AND (
    SELECT count(*) > 0 FROM schedules earlier WHERE earlier.document_id = ${s}.document_id
      AND (${placeOf('earlier')} < ${placeOf(s)} AND NOT ${isArmed('earlier')} AND earlier.due_at IS NOT NULL
        AND coalesce(earlier.version_id = ${s}.previous_id, earlier.version_id IS NULL AND NOT ${s}.previous_is_live
          AND (SELECT count(*) > 0 FROM live_pages WHERE document_id = ${s}.document_id))) IS TRUE))`,
)
