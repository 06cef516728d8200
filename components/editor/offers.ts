import type { Collection } from '@/lib/identity/access/context'
import type { Offer } from '@/lib/publishing/schedules/situation'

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
