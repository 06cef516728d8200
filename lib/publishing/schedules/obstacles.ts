import type { DocumentView } from '@/lib/content/documents/document-view'
import { whyUnpublishable, type Status } from '@/lib/content/documents/status'
import type { Collection } from '@/lib/identity/access/context'
import { whyNotOwn } from './approval-wording'
import { CORRECTION_WAITS, ERASES_CORRECTION, HAS_NO_TIME } from './armable'
import type { ScheduleView } from './schedule-view'
import { takesCurrent } from './situation'

export const OWN_REQUEST = 'You asked for this, so someone else must approve it.'

export const NO_RETRY_WHILE_PAUSED = 'Publishing is paused, so it is not tried again. Resume, and then confirm it.'

/** Why no version can go out now. Whoever may publish may approve one on the way, so it is judged as approved. */
export function whyNotOffered(
  collection: Collection,
  correction: ScheduleView | null,
  status: Status = 'approved',
): string | null {
  return whyUnpublishable(status, collection) ?? (correction && CORRECTION_WAITS)
}

/** Why `confirmSelection` would skip it, as far as its view tells. */
export function whyNotConfirmed(schedule: ScheduleView): string | null {
  if (schedule.state === 'armed') return 'It needs no confirming.'
  if (takesCurrent(schedule)) return schedule.blocker ?? (schedule.correctedFromId && ERASES_CORRECTION)
  if (schedule.ownRequest) return whyNotOwn(schedule)
  if (schedule.revertsId) return 'An undo is approved whole, on Deploy.'
  return schedule.state === 'needs_reconfirm' ? schedule.keepBlocker : null
}

/** Why `rescheduleSelection` would skip it, as far as its view tells. */
export function whyNotMoved(schedule: ScheduleView): string | null {
  const { kind, kept, correctedFromId, blocker, keepBlocker } = schedule
  if (kind === 'correct') return HAS_NO_TIME
  if (takesCurrent(schedule) && correctedFromId) return ERASES_CORRECTION
  return kept ? keepBlocker : blocker
}

/** A kept version is not affected by the review of a newer one. */
export function moveBackCancels({ scheduled, keptVersionNumber, versionNumber }: DocumentView): boolean {
  return scheduled && (keptVersionNumber ?? versionNumber) === versionNumber
}
