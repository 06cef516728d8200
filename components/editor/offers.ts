import type { Collection } from '@/lib/access/context'
import { whyUnpublishable, type Status } from '@/lib/content/status'
import { CORRECTION_WAITS } from '@/lib/scheduling/armable'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'
import type { Offer } from '@/lib/scheduling/situation'

export const OFFER_LABELS: Record<Offer, string> = {
  schedule: 'Schedule publication',
  publish_now: 'Publish now',
  confirm: 'Review and confirm',
  approve: 'Approve',
  retry: 'Retry',
  reschedule: 'Reschedule',
  cancel: 'Cancel',
}

export function publishNowLabel({ requireSecondApprover }: Collection): string {
  return requireSecondApprover ? 'Request publication' : OFFER_LABELS.publish_now
}

/** Why no version can go out now. Whoever may publish may approve one on the way, so it is judged as approved. */
export function whyNotOffered(
  collection: Collection,
  correction: ScheduleView | null,
  status: Status = 'approved',
): string | null {
  return whyUnpublishable(status, collection) ?? (correction && CORRECTION_WAITS)
}
