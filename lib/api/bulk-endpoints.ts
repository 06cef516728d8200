import { assignSet, assignSetSchema } from '@/lib/content/assign-set'
import { listSets } from '@/lib/content/list-sets'
import { pagingSchema } from '@/lib/core/paging'
import {
  cancelSelection,
  confirmSelection,
  rescheduleSelection,
  rescheduleSelectionSchema,
  shownSchedulesSchema,
} from '@/lib/scheduling/act-on-schedules'
import { cancelSlot } from '@/lib/scheduling/cancel-slot'
import { getSlot, getSlotSchema, shownSlotSchema } from '@/lib/scheduling/get-slot'
import { moveSlot, moveSlotSchema } from '@/lib/scheduling/move-slot'
import { workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const BULK_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    method: 'POST',
    path: '/schedules/confirm',
    summary: 'Confirm a selection of suspended schedules',
    schema: shownSchedulesSchema,
    operation: confirmSelection,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/schedules/reschedule',
    summary: 'Move a selection of schedules into one slot',
    schema: rescheduleSelectionSchema,
    operation: rescheduleSelection,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/schedules/cancel',
    summary: 'Cancel a selection of schedules',
    schema: shownSchedulesSchema,
    operation: cancelSelection,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/slots/{slot}',
    summary: 'Count and fingerprint the schedules at one instant',
    schema: getSlotSchema,
    operation: getSlot,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/slots/{slot}/move',
    summary: 'Move a whole slot, each schedule in the state that it is in',
    schema: moveSlotSchema,
    operation: moveSlot,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/slots/{slot}/cancel',
    summary: 'Cancel a whole slot',
    schema: shownSlotSchema,
    operation: cancelSlot,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/sets',
    summary: 'List the sets that hold a readable document',
    schema: pagingSchema,
    operation: async (ctx, paging) => pageOf(await listSets(ctx), paging),
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/sets/assign',
    summary: 'Put documents in a set, or in none',
    schema: assignSetSchema,
    operation: assignSet,
  }),
]
