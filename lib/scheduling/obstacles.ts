import type { Collection } from '@/lib/access/context'
import type { DocumentView } from '@/lib/content/document-view'
import { whyUnpublishable, type Status } from '@/lib/content/status'
import { CORRECTION_WAITS, ERASES_CORRECTION, HAS_NO_TIME } from './armable'
import type { ScheduleView } from './schedule-view'

export const OWN_REQUEST = 'You asked for this, so someone else must approve it.'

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
  if (schedule.state === 'needs_reconfirm') return schedule.blocker ?? (schedule.correctedFromId && ERASES_CORRECTION)
  if (schedule.ownRequest) return OWN_REQUEST
  return schedule.revertsId ? 'An undo is approved whole, on Deploy.' : null
}

/** Why `rescheduleSelection` would skip it, as far as its view tells. */
export function whyNotMoved({ kind, state, kept, correctedFromId, blocker, keepBlocker }: ScheduleView): string | null {
  if (kind === 'correct') return HAS_NO_TIME
  if (state === 'needs_reconfirm' && correctedFromId) return ERASES_CORRECTION
  return kept ? keepBlocker : blocker
}

/** A kept version is not affected by the review of a newer one. */
export function moveBackCancels({ scheduled, keptVersionNumber, versionNumber }: DocumentView): boolean {
  return scheduled && (keptVersionNumber ?? versionNumber) === versionNumber
}
