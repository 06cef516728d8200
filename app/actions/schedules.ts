'use server'

import { retrySchedule } from '@/lib/publishing/deployments/retry'
import { cancelSchedule, cancelScheduleSchema } from '@/lib/publishing/schedules/cancel-schedule'
import { confirmSchedule, confirmScheduleSchema } from '@/lib/publishing/schedules/confirm-schedule'
import { scheduleIdSchema } from '@/lib/publishing/schedules/get-schedule'
import { requestPublish, requestPublishSchema } from '@/lib/publishing/schedules/request-publish'
import { schedulePublish, schedulePublishSchema } from '@/lib/publishing/schedules/schedule-publish'
import { scheduleUnpublish, scheduleUnpublishSchema } from '@/lib/publishing/schedules/schedule-unpublish'
import { action } from './action'

export const scheduleAction = action(schedulePublishSchema, schedulePublish)
export const scheduleUnpublishAction = action(scheduleUnpublishSchema, scheduleUnpublish)
export const requestPublishAction = action(requestPublishSchema, requestPublish)
export const confirmAction = action(confirmScheduleSchema, confirmSchedule)
export const cancelAction = action(cancelScheduleSchema, cancelSchedule)
export const retryAction = action(scheduleIdSchema, retrySchedule)
