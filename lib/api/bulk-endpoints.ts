import { z } from 'zod'
import { assignSet, assignSetSchema } from '@/lib/editing/documents/assign-set'
import { listSets } from '@/lib/editing/documents/list-sets'
import { pageSchema, pagingSchema } from '@/lib/platform/paging'
import { isoSchema, namedSchema } from '@/lib/platform/schemas'
import {
  cancelSelection,
  confirmSelection,
  confirmSelectionSchema,
  rescheduleSelection,
  rescheduleSelectionSchema,
  selectionResultSchema,
  shownSchedulesSchema,
} from '@/lib/publishing/schedules/act-on-schedules'
import { cancelSlot } from '@/lib/publishing/schedules/cancel-slot'
import { getSlot, getSlotSchema, shownSlotSchema, slotViewSchema } from '@/lib/publishing/schedules/get-slot'
import { moveSlot, moveSlotSchema } from '@/lib/publishing/schedules/move-slot'
import { reviewSelection, reviewSelectionSchema, reviewSchema } from '@/lib/publishing/schedules/review-selection'
import { workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const BULK_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'reviewSelection',
    method: 'POST',
    path: '/schedules/review',
    summary: 'Preview, confirm or cancel schedules page by page',
    schema: reviewSelectionSchema,
    answer: reviewSchema,
    operation: reviewSelection,
  }),
  workspaceEndpoint({
    name: 'confirmSelection',
    method: 'POST',
    path: '/schedules/confirm',
    summary: 'Confirm or approve a selection of schedules',
    schema: confirmSelectionSchema,
    answer: selectionResultSchema,
    operation: confirmSelection,
  }),
  workspaceEndpoint({
    name: 'rescheduleSelection',
    method: 'POST',
    path: '/schedules/reschedule',
    summary: 'Move a selection of schedules into one slot',
    schema: rescheduleSelectionSchema,
    answer: selectionResultSchema,
    operation: rescheduleSelection,
  }),
  workspaceEndpoint({
    name: 'cancelSelection',
    method: 'POST',
    path: '/schedules/cancel',
    summary: 'Cancel a selection of schedules',
    schema: shownSchedulesSchema,
    answer: selectionResultSchema,
    operation: cancelSelection,
  }),
  workspaceEndpoint({
    name: 'getSlot',
    method: 'GET',
    path: '/slots/{slot}',
    summary: 'Count and fingerprint the schedules at one instant',
    schema: getSlotSchema,
    answer: slotViewSchema,
    operation: getSlot,
  }),
  workspaceEndpoint({
    name: 'moveSlot',
    method: 'POST',
    path: '/slots/{slot}/move',
    summary: 'Move a whole slot, each schedule in the state that it is in',
    schema: moveSlotSchema,
    answer: z.object({ moved: z.int(), publishAt: isoSchema }),
    operation: moveSlot,
  }),
  workspaceEndpoint({
    name: 'cancelSlot',
    method: 'POST',
    path: '/slots/{slot}/cancel',
    summary: 'Cancel a whole slot',
    schema: shownSlotSchema,
    answer: z.object({ cancelled: z.int() }),
    operation: cancelSlot,
  }),
  workspaceEndpoint({
    name: 'listSets',
    method: 'GET',
    path: '/sets',
    summary: 'List the sets that hold a readable document',
    schema: pagingSchema,
    answer: pageSchema(namedSchema),
    operation: async (ctx, paging) => pageOf(await listSets(ctx), paging),
  }),
  workspaceEndpoint({
    name: 'assignSet',
    method: 'POST',
    path: '/sets/assign',
    summary: 'Put documents in a set, or in none',
    schema: assignSetSchema,
    answer: z.object({ changed: z.int() }),
    operation: assignSet,
  }),
]
