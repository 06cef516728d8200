import type { Action } from '@/components/data/failure'
import type { DeliverableInput } from '@/lib/planning/create-deliverables'
import type { DeliverableId, DeliverableView } from '@/lib/planning/list-deliverables'
import type { UpdateDeliverableInput } from '@/lib/planning/update-deliverable'

export interface CalendarActions {
  create: Action<DeliverableInput, DeliverableView>
  update: Action<UpdateDeliverableInput, DeliverableView>
  remove: Action<DeliverableId, DeliverableView>
  createFeed: Action<Record<string, never>, { url: string }>
  revokeFeed: Action<Record<string, never>, void>
}
