import type { ScheduleState } from '@/lib/content/documents/pending'
import { isArmed, isPaused, isUndo, releaseState } from '@/lib/content/documents/schedule-progress'
import type { Actor } from '@/lib/identity/access/actor'
import { fragment, iso, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { isDatedRelease, leadItem, releaseAudience, releaseOwnerIds } from '@/lib/publishing/releases/release-sql'
import { barredUserId, ownerIdsOf, requestJson } from '@/lib/publishing/schedules/approval-sql'
import { isSplit, whatWaits } from '@/lib/publishing/schedules/approval-wording'
import { titleConcerned } from '@/lib/publishing/schedules/schedule-sql'
import type { Approval } from '@/lib/publishing/schedules/schedule-view'
import { CAUSES_OF_TIME } from '@/lib/publishing/schedules/suspend-schedules'
import type { NoticeKind, SubjectKind } from './kinds'
import type { BlamedItem, PageNotice } from './page-notice'
import { isLongOverdue } from './unreported-schedules'

/** A page's schedule, or a release, as the sweep finds it. */
export interface CheckedSchedule {
  subjectId: string
  kind: SubjectKind
  collectionIds: string[]
  title: string
  /** The item that has suspended a release. */
  item: BlamedItem | null
  state: ScheduleState
  dueAt: string
  byHand: boolean
  isUndo: boolean
  overdue: boolean
  removes: boolean
  ownerIds: string[]
  /** For a request: how far it has come, and the one person who cannot take it further. */
  approval: Omit<Approval, 'accepts'> | null
  barredId: string | null
  pause: { by: Actor; restored: boolean; since: string } | null
  suspension: { by: Actor; reason: string } | null
  lastError: string | null
}

/** The columns that a schedule and a release have alike. For a release, `s` is its lead item. */
const progressColumns = fragment(
  (s) => sql`${isLongOverdue(s)} IS TRUE AS overdue, ${requestJson(s)} AS approval, ${barredUserId(s)} AS "barredId",
    (SELECT jsonb_build_object('by', p.paused_by, 'restored', p.cause = 'restored',
        'since', ${iso(sql`greatest(p.paused_at, ${s}.authorized_at)`)})
      FROM pauses p WHERE p.workspace_id = ${s}.workspace_id AND ${isPaused(s)} AND ${isArmed(s)}) AS pause`,
)

/** Reads these releases, and these documents' schedules of every kind, with all that a notice says of them. */
export function readCheckedSchedules(tx: Queryable, subjectIds: string[]): Promise<CheckedSchedule[]> {
  return tx.$queryRaw`
    SELECT s.document_id AS "subjectId", s.kind::text, to_jsonb(ARRAY[s.collection_id]) AS "collectionIds",
      ${titleConcerned('s')} AS title, NULL::jsonb AS item, s.state::text, ${iso(sql`s.due_at`)} AS "dueAt",
      s.trigger = 'ready' AS "byHand", ${isUndo('s')} AS "isUndo", s.version_id IS NULL AS removes,
      to_jsonb(${ownerIdsOf('s')}) AS "ownerIds", s.suspension, s.last_error AS "lastError", ${progressColumns('s')}
    FROM schedules s WHERE s.document_id = ANY(${uuids(subjectIds)}) AND s.kind IS NOT NULL
    UNION ALL
    SELECT r.id, 'release', to_jsonb(${releaseAudience('r')}), r.name,
      CASE WHEN r.suspension->>'cause' <> ALL(${CAUSES_OF_TIME}) THEN jsonb_build_object(
        'documentId', r.suspension->'documentId', 'collectionId', r.suspension->'collectionId', 'title', r.suspension->'title',
        'hasOthers', (r.suspension->>'pages')::int > 1) END,
      ${releaseState('r')}, ${iso(sql`r.due_at`)}, r.trigger = 'ready', FALSE, FALSE,
      to_jsonb(${releaseOwnerIds('r')}), r.suspension, s.last_error, ${progressColumns('s')}
    FROM releases r LEFT JOIN LATERAL ${leadItem('r')} s ON TRUE
    WHERE r.id = ANY(${uuids(subjectIds)}) AND ${isDatedRelease('r')}`
}

export function pageNoticeOf(schedule: CheckedSchedule, kind: NoticeKind): PageNotice {
  const {
    subjectId,
    kind: scheduleKind,
    collectionIds,
    title,
    item,
    dueAt,
    byHand,
    ownerIds,
    suspension,
    pause,
  } = schedule
  const causedBy = kind === 'suspended' ? suspension?.by.userId : kind === 'requested' ? schedule.barredId : null
  return {
    kind,
    scheduleKind,
    collectionIds,
    slot: byHand ? null : dueAt,
    deploymentId: null,
    ownerIds: pause ? [...ownerIds, pause.by.userId] : ownerIds,
    causedBy: causedBy ?? null,
    page: { subjectId, title, cause: causeOf(schedule), item },
  }
}

function causeOf(schedule: CheckedSchedule): string {
  const { kind, suspension, approval, pause, isUndo, lastError } = schedule
  if (suspension) return `Suspended by ${suspension.by.name}. ${suspension.reason}`
  if (approval && isUndo && !isSplit(schedule)) {
    return `${approval.timeRequestedBy.name} asked for a second person’s approval of an undo.`
  }
  if (pause?.restored) return 'Publishing is paused, because the workspace was restored from a backup.'
  if (pause) return `${pause.by.name} has paused publishing.`
  if (!lastError) return whatWaits(schedule) ?? 'No attempt has been made yet.'
  // An item's error may be about a page that the reader cannot see.
  return whatWaits(schedule) ?? (kind === 'release' ? 'Its last attempt failed.' : `Last error: ${lastError}`)
}
