import { documentIdSchema } from '@/lib/content/documents/get-document'
import { pageSchema } from '@/lib/platform/paging'
import { cancelSchedule, cancelScheduleSchema } from '@/lib/publishing/schedules/cancel-schedule'
import { confirmSchedule, confirmScheduleSchema } from '@/lib/publishing/schedules/confirm-schedule'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { listSchedules, listSchedulesSchema } from '@/lib/publishing/schedules/list-schedules'
import { requestPublish, requestPublishSchema } from '@/lib/publishing/schedules/request-publish'
import { bulkResultSchema, scheduleMany, scheduleManySchema } from '@/lib/publishing/schedules/schedule-many'
import { schedulePublish, schedulePublishSchema } from '@/lib/publishing/schedules/schedule-publish'
import { scheduleViewSchema } from '@/lib/publishing/schedules/schedule-view'
import { workspaceEndpoint, type Endpoint } from './endpoint'

export const SCHEDULE_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'getSchedule',
    method: 'GET',
    path: '/documents/{documentId}/schedule',
    summary: 'Get a pending publication',
    schema: documentIdSchema,
    answer: scheduleViewSchema,
    operation: getSchedule,
  }),
  workspaceEndpoint({
    name: 'schedulePublish',
    method: 'PUT',
    path: '/documents/{documentId}/schedule',
    summary: 'Schedule or reschedule a publication',
    schema: schedulePublishSchema,
    answer: scheduleViewSchema,
    operation: schedulePublish,
  }),
  workspaceEndpoint({
    name: 'cancelSchedule',
    method: 'DELETE',
    path: '/documents/{documentId}/schedule',
    summary: 'Cancel a pending publication',
    schema: cancelScheduleSchema.omit({ kind: true }),
    answer: scheduleViewSchema,
    operation: cancelSchedule,
  }),
  workspaceEndpoint({
    name: 'confirmSchedule',
    method: 'POST',
    path: '/documents/{documentId}/schedule/confirm',
    summary: 'Arm a suspended schedule, or approve a request as the second person',
    schema: confirmScheduleSchema.omit({ kind: true }),
    answer: scheduleViewSchema,
    operation: confirmSchedule,
  }),
  workspaceEndpoint({
    name: 'requestPublish',
    method: 'POST',
    path: '/documents/{documentId}/schedule/request',
    summary: 'Ask for a version to go out as soon as a second person approves it',
    schema: requestPublishSchema,
    answer: scheduleViewSchema,
    operation: requestPublish,
  }),
  workspaceEndpoint({
    name: 'listSchedules',
    method: 'GET',
    path: '/schedules',
    summary: 'List schedules of every kind, earliest first',
    schema: listSchedulesSchema,
    answer: pageSchema(scheduleViewSchema),
    operation: listSchedules,
  }),
  workspaceEndpoint({
    name: 'scheduleMany',
    method: 'POST',
    path: '/schedules/bulk',
    summary: 'Preview or schedule many pages in one slot',
    admitsCi: true,
    schema: scheduleManySchema,
    answer: bulkResultSchema,
    operation: scheduleMany,
  }),
]
