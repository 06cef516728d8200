import type { Actor } from '@/lib/access/actor'
import type { ScheduleKind, ScheduleState } from '@/lib/content/pending'
import { iso, sql, uuids, type Queryable } from '@/lib/db/sql'
import { TITLE_CONCERNED } from '@/lib/scheduling/version-concerned'
import type { NoticeKind } from './kinds'
import type { News } from './news'
import { LONG_OVERDUE } from './overdue'

export interface WatchedSchedule {
  documentId: string
  kind: ScheduleKind
  collectionId: string
  title: string
  state: ScheduleState
  dueAt: string
  byHand: boolean
  isUndo: boolean
  overdue: boolean
  schedulerId: string | null
  authorizer: Actor
  suspension: { by: Actor; reason: string } | null
  lastError: string | null
}

/** The documents' schedules of every kind. */
export function readWatched(tx: Queryable, documentIds: string[]): Promise<WatchedSchedule[]> {
  return tx.$queryRaw`
    SELECT s.document_id AS "documentId", s.kind::text, s.collection_id AS "collectionId", ${TITLE_CONCERNED} AS title,
      s.state::text, ${iso(sql`s.due_at`)} AS "dueAt", s.by_hand AS "byHand", ${LONG_OVERDUE} AS overdue,
      s.reverts_id IS NOT NULL AS "isUndo",
      s.scheduled_by->>'userId' AS "schedulerId", s.authorized_by AS authorizer, s.suspension, s.last_error AS "lastError"
    FROM schedules s WHERE s.document_id = ANY(${uuids(documentIds)})`
}

export function newsOf(schedule: WatchedSchedule, kind: NoticeKind): News {
  const {
    documentId,
    kind: scheduleKind,
    collectionId,
    title,
    dueAt,
    byHand,
    schedulerId,
    authorizer,
    suspension,
  } = schedule
  const actor = kind === 'suspended' ? suspension?.by : kind === 'requested' ? authorizer : undefined
  return {
    kind,
    scheduleKind,
    collectionId,
    slot: byHand ? null : dueAt,
    deploymentId: null,
    ownerIds: [schedulerId, authorizer.userId],
    causedBy: actor?.userId ?? null,
    page: { documentId, title, cause: causeOf(schedule) },
  }
}

function causeOf({ state, suspension, authorizer, isUndo, lastError }: WatchedSchedule): string {
  if (suspension) return `Suspended by ${suspension.by.name}. ${suspension.reason}`
  if (state === 'needs_approval')
    return `${authorizer.name} asked for a second person’s approval${isUndo ? ' of an undo' : ''}.`
  return lastError ? `Last error: ${lastError}` : 'No attempt has been made yet.'
}
