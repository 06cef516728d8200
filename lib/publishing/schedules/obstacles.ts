import type { DocumentView } from '@/lib/content/documents/document-view'
import { whyUnpublishable, type Status } from '@/lib/content/documents/status'
import type { Collection } from '@/lib/identity/access/context'
import { CORRECTION_WAITS } from './armable'
import type { ScheduleView } from './schedule-view'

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

/** Whether moving the current version back in review cancels a publication. One that keeps an older version stays. */
export function moveBackCancels({ scheduled, keptVersionNumber, versionNumber }: DocumentView): boolean {
  return scheduled && (keptVersionNumber ?? versionNumber) === versionNumber
}
