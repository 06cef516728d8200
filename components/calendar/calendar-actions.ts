import type { Action } from '@/components/data/failure'
import type { DeliverableInput } from '@/lib/calendar/create-deliverables'
import type { DeliverableId, DeliverableView } from '@/lib/calendar/list-deliverables'
import type { UpdateDeliverableInput } from '@/lib/calendar/update-deliverable'

export interface CalendarActions {
  create: Action<DeliverableInput, DeliverableView>
  update: Action<UpdateDeliverableInput, DeliverableView>
  remove: Action<DeliverableId, DeliverableView>
  createFeed: Action<void, { url: string }>
  revokeFeed: Action<void, void>
}
