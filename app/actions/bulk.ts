'use server'

import { action } from './action'

export const assignSetAction = action('assignSet')
export const previewManyAction = action('previewMany')
export const scheduleManyAction = action('scheduleAsPreviewed')
export const confirmSelectionAction = action('confirmSelection')
export const rescheduleSelectionAction = action('rescheduleSelection')
export const cancelSelectionAction = action('cancelSelection')
export const moveSlotAction = action('moveSlot')
export const cancelSlotAction = action('cancelSlot')
