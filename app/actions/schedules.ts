'use server'

import { documentIdSchema } from '@/lib/content/get-document'
import { retrySchedule } from '@/lib/publishing/retry'
import { cancelSchedule } from '@/lib/scheduling/cancel-schedule'
import { confirmSchedule, confirmScheduleSchema } from '@/lib/scheduling/confirm-schedule'
import { schedulePublish, schedulePublishSchema } from '@/lib/scheduling/schedule-publish'
import { action } from './action'

export const scheduleAction = action(schedulePublishSchema, schedulePublish)
export const confirmAction = action(confirmScheduleSchema, confirmSchedule)
export const cancelAction = action(documentIdSchema, cancelSchedule)
export const retryAction = action(documentIdSchema, retrySchedule)
