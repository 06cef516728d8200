'use server'

import { action } from './action'

export const scheduleAction = action('schedulePublish')
export const scheduleUnpublishAction = action('scheduleUnpublish')
export const requestPublishAction = action('requestPublish')
export const confirmAction = action('confirmSchedule')
export const cancelAction = action('cancelSchedule')
export const retryAction = action('retrySchedule')
