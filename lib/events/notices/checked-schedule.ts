import type { ScheduleKind, ScheduleState } from '@/lib/content/documents/pending'
import { isPaused, isUndo } from '@/lib/content/documents/schedule-progress'
import type { Actor } from '@/lib/identity/access/actor'
import { iso, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { barredUserId, ownerIdsOf, requestJson } from '@/lib/publishing/schedules/approval-sql'
import { isSplit, whatWaits } from '@/lib/publishing/schedules/approval-wording'
import { titleConcerned } from '@/lib/publishing/schedules/schedule-sql'
import type { Approval } from '@/lib/publishing/schedules/schedule-view'
import type { NoticeKind } from './kinds'
import type { PageNotice } from './page-notice'
import { isLongOverdue } from './unreported-schedules'

export interface CheckedSchedule {
  documentId: string
  kind: ScheduleKind
  collectionId: string
  title: string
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

/** Reads these documents' schedules, of every kind, with all that a notice says of them. */
export function readCheckedSchedules(tx: Queryable, documentIds: string[]): Promise<CheckedSchedule[]> {
  return tx.$queryRaw`
    SELECT s.document_id AS "documentId", s.kind::text, s.collection_id AS "collectionId", ${titleConcerned('s')} AS title,
      s.state::text, ${iso(sql`s.due_at`)} AS "dueAt", s.trigger = 'ready' AS "byHand", ${isLongOverdue('s')} AS overdue,
      ${isUndo('s')} AS "isUndo",
      s.version_id IS NULL AS removes, to_jsonb(${ownerIdsOf('s')}) AS "ownerIds", ${requestJson('s')} AS approval, ${barredUserId('s')} AS "barredId",
      (SELECT jsonb_build_object('by', p.paused_by, 'restored', p.cause = 'restored',
          'since', ${iso(sql`greatest(p.paused_at, s.authorized_at)`)})
        FROM pauses p WHERE p.workspace_id = s.workspace_id AND ${isPaused('s')}) AS pause,
      s.suspension, s.last_error AS "lastError"
    FROM schedules s WHERE s.document_id = ANY(${uuids(documentIds)}) AND s.kind IS NOT NULL`
}

export function pageNoticeOf(schedule: CheckedSchedule, kind: NoticeKind): PageNotice {
  const { documentId, kind: scheduleKind, collectionId, title, dueAt, byHand, ownerIds, suspension, pause } = schedule
  const causedBy = kind === 'suspended' ? suspension?.by.userId : kind === 'requested' ? schedule.barredId : null
  return {
    kind,
    scheduleKind,
    collectionId,
    slot: byHand ? null : dueAt,
    deploymentId: null,
    ownerIds: pause ? [...ownerIds, pause.by.userId] : ownerIds,
    causedBy: causedBy ?? null,
    page: { documentId, title, cause: causeOf(schedule) },
  }
}

function causeOf(schedule: CheckedSchedule): string {
  const { suspension, approval, pause, isUndo, lastError } = schedule
  if (suspension) return `Suspended by ${suspension.by.name}. ${suspension.reason}`
  if (approval && isUndo && !isSplit(schedule)) {
    return `${approval.timeRequestedBy.name} asked for a second person’s approval of an undo.`
  }
  if (pause?.restored) return 'Publishing is paused, because the workspace was restored from a backup.'
  if (pause) return `${pause.by.name} has paused publishing.`
  return whatWaits(schedule) ?? (lastError ? `Last error: ${lastError}` : 'No attempt has been made yet.')
}
