'use server'

import { assignSet, assignSetSchema } from '@/lib/editing/documents/assign-set'
import {
  cancelSelection,
  confirmSelection,
  confirmSelectionSchema,
  rescheduleSelection,
  rescheduleSelectionSchema,
  shownSchedulesSchema,
} from '@/lib/publishing/schedules/act-on-schedules'
import { cancelSlot } from '@/lib/publishing/schedules/cancel-slot'
import { shownSlotSchema } from '@/lib/publishing/schedules/get-slot'
import { moveSlot, moveSlotSchema } from '@/lib/publishing/schedules/move-slot'
import {
  previewMany,
  previewManySchema,
  scheduleAsPreviewed,
  scheduleAsPreviewedSchema,
} from '@/lib/publishing/schedules/preview-many'
import { action } from './action'

export const assignSetAction = action(assignSetSchema, assignSet)
export const previewManyAction = action(previewManySchema, previewMany)
export const scheduleManyAction = action(scheduleAsPreviewedSchema, scheduleAsPreviewed)
export const confirmSelectionAction = action(confirmSelectionSchema, confirmSelection)
export const rescheduleSelectionAction = action(rescheduleSelectionSchema, rescheduleSelection)
export const cancelSelectionAction = action(shownSchedulesSchema, cancelSelection)
export const moveSlotAction = action(moveSlotSchema, moveSlot)
export const cancelSlotAction = action(shownSlotSchema, cancelSlot)
