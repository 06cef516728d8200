import type { ScheduleKind, ScheduleState } from '@/lib/content/documents/pending'
import {
  isArmed,
  isKept,
  isOverdue,
  isPaused,
  revertsIdOf,
  waitsForBuild,
} from '@/lib/content/documents/schedule-progress'
import { placeOf } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { narrowCollections } from '@/lib/identity/access/find-collection'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { fragment, iso, sql, uuids, type Fragment, type Sql } from '@/lib/platform/db/sql'

/** Picks these documents' schedules of one kind. */
export function ofKind(kind: ScheduleKind, documents: { id: string }[]): Fragment {
  const ids = uuids(documents.map(({ id }) => id))
  return fragment((s) => sql`${s}.document_id = ANY(${ids}) AND ${s}.kind = ${kind}::schedule_kind`)
}

/** Picks all of these documents' schedules, and their items in releases. */
export function ofDocuments(ids: string[]): Fragment {
  return fragment((s) => sql`${s}.document_id = ANY(${uuids(ids)})`)
}

export function ofTargets(targetIds: string[]): Fragment {
  return fragment((s) => sql`${s}.target_id = ANY(${uuids(targetIds)})`)
}

export function ofRelease(id: string): Fragment {
  return fragment((s) => sql`${s}.release_id = ${id}::uuid`)
}

/** Whether the actor may see a schedule or a release's item. Whatever reveals a pending instant is filtered by this. */
export const isVisibleChange = fragment((s, ctx: Context, collection?: string) => {
  const visible = narrowCollections(ctx, collectionIdsWhereMay(ctx, 'publish'), collection)
  return sql`${s}.workspace_id = ${ctx.workspace.id}::uuid AND ${s}.collection_id = ANY(${uuids(visible)})`
})

/** Whether the actor may see a schedule that is listed by itself, and not under the name of a release. */
export const isVisibleSchedule = fragment(
  (s, ctx: Context, collection?: string) => sql`${isVisibleChange(s, ctx, collection)} AND ${s}.kind IS NOT NULL`,
)

/** Whether the actor may see a schedule or an item, and it is part of a slot. A correction has no slot. */
export const isVisibleInSlot = fragment(
  (s, ctx: Context) => sql`${isVisibleChange(s, ctx)} AND ${s}.group_type <> 'correction' AND ${s}.due_at IS NOT NULL`,
)

/**
 * True of every overdue schedule, whose longest backoff is 15 minutes. The planner cannot read the clock, but takes
 * a range with two ends to be narrow, and so uses the index: under 4 ms among 20,000 schedules, and not 20.
 */
export const isReadySoon = fragment(
  (s) => sql`${s}.ready_at BETWEEN '-infinity' AND (SELECT utc_now() + interval '15 minutes')`,
)

/** Whether a schedule passes the queue's filter by state. `waiting` is all that needs a person. */
export const inState = fragment((s, state: ScheduleState | 'overdue' | 'paused' | 'waiting') => {
  if (state === 'overdue') return sql`${isOverdue(s)} AND ${isReadySoon(s)}`
  if (state === 'paused') {
    return sql`EXISTS (SELECT FROM pauses) AND ${s}.workspace_id = ANY(ARRAY(SELECT workspace_id FROM pauses))
      AND ${s}.state = 'armed' AND ${isPaused(s)}`
  }
  if (state !== 'waiting') return sql`${s}.state = ${state}::schedule_state`
  // The range is that of `isReadySoon`, but has no end while any workspace is paused.
  return sql`(${s}.state IN ('needs_reconfirm', 'needs_approval')
    OR ${s}.state = 'armed' AND ${s}.ready_at BETWEEN '-infinity'
      AND (SELECT CASE WHEN EXISTS (SELECT FROM pauses) THEN 'infinity' ELSE utc_now() + interval '15 minutes' END)
      AND (${isPaused(s)} OR ${isOverdue(s)} AND NOT ${waitsForBuild(s)}))`
})

/**
 * Whether a schedule is a takedown that will find no page to unpublish: the page is not live, and nothing that is
 * armed publishes it first. `IS TRUE` keeps the planner on the look-up by document.
 */
export const isIdleTakedown = fragment(
  (s) => sql`(CASE WHEN ${s}.version_id IS NOT NULL OR ${s}.group_type = 'correction' THEN FALSE
    WHEN (SELECT TRUE FROM live_pages WHERE document_id = ${s}.document_id) THEN FALSE
    ELSE ${s}.due_at <= (SELECT utc_now()) OR (
      SELECT count(*) = 0 FROM schedules earlier WHERE document_id = ${s}.document_id
        AND (${isArmed('earlier')} AND version_id IS NOT NULL AND ${placeOf('earlier')} < ${placeOf(s)}) IS TRUE)
    END)`,
)

/** The version that a takedown of this document would unpublish: the live one, or else the one that is to go live. */
export function versionRemoved(documentId: Sql): Sql {
  return sql`coalesce((SELECT version_id FROM live_pages WHERE document_id = ${documentId}),
    (SELECT version_id FROM schedules WHERE document_id = ${documentId} AND kind = 'publish' AND (state <> 'needs_reconfirm' OR NOT pins_draft)),
    (SELECT current_version_id FROM documents WHERE id = ${documentId}))`
}

/** The version that a schedule publishes or unpublishes. */
export const versionConcerned = fragment(
  (s) => sql`coalesce(${s}.version_id, ${versionRemoved(sql`${s}.document_id`)})`,
)

export const titleConcerned = fragment((s) => sql`(SELECT title FROM versions WHERE id = ${versionConcerned(s)})`)

/** Selects, for `recordEvents`, what the audit log records of each schedule in a common table. `more` joins its details. A named release has events of its own. */
export const auditedSchedules = fragment(
  (table, more: Sql) => sql`
    SELECT ARRAY[collection_id], document_id, ${titleConcerned(table)}, jsonb_strip_nulls(jsonb_build_object(
      'kind', kind, 'versionId', version_id, 'publishAt', ${iso(sql`due_at`)}, 'kept', nullif(${isKept(table)}, FALSE),
      'byHand', nullif(trigger = 'ready', FALSE), 'redate', nullif(redate, FALSE), 'revertsId', ${revertsIdOf(table)}) || ${more})
    FROM ${table} WHERE kind IS NOT NULL`,
)
