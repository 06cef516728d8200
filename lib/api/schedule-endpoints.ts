import { documentIdSchema } from '@/lib/content/get-document'
import { cancelSchedule } from '@/lib/scheduling/cancel-schedule'
import { confirmSchedule, confirmScheduleSchema } from '@/lib/scheduling/confirm-schedule'
import { getSchedule } from '@/lib/scheduling/get-schedule'
import { listSchedules, listSchedulesSchema } from '@/lib/scheduling/list-schedules'
import { scheduleMany, scheduleManySchema } from '@/lib/scheduling/schedule-many'
import { schedulePublish, schedulePublishSchema } from '@/lib/scheduling/schedule-publish'
import { workspaceEndpoint, type Endpoint } from './endpoint'

export const SCHEDULE_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    method: 'GET',
    path: '/documents/{documentId}/schedule',
    summary: 'Get a pending publication',
    schema: documentIdSchema,
    operation: getSchedule,
  }),
  workspaceEndpoint({
    method: 'PUT',
    path: '/documents/{documentId}/schedule',
    summary: 'Schedule or reschedule a publication',
    schema: schedulePublishSchema,
    operation: schedulePublish,
  }),
  workspaceEndpoint({
    method: 'DELETE',
    path: '/documents/{documentId}/schedule',
    summary: 'Cancel a pending publication',
    schema: documentIdSchema,
    operation: cancelSchedule,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/documents/{documentId}/schedule/confirm',
    summary: 'Arm a suspended schedule on the current version',
    schema: confirmScheduleSchema,
    operation: confirmSchedule,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/schedules',
    summary: 'List pending publications, earliest first',
    schema: listSchedulesSchema,
    operation: listSchedules,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/schedules/bulk',
    summary: 'Preview or schedule many pages in one slot',
    schema: scheduleManySchema,
    operation: scheduleMany,
  }),
]
