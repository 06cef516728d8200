import { documentIdSchema } from '@/lib/content/documents/get-document'
import { instantSchema } from '@/lib/platform/schemas'
import { cancelSchedule, cancelScheduleSchema } from '@/lib/publishing/schedules/cancel-schedule'
import { confirmSchedule, shownScheduleSchema } from '@/lib/publishing/schedules/confirm-schedule'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { scheduleUnpublish, scheduleUnpublishSchema } from '@/lib/publishing/schedules/schedule-unpublish'
import { scheduleViewSchema } from '@/lib/publishing/schedules/schedule-view'
import { workspaceEndpoint, type Endpoint } from './endpoint'

const kind = 'unpublish'

const approvalSchema = shownScheduleSchema
  .omit({ kind: true })
  .partial({ expectedVersionId: true })
  .extend({ expectedUnpublishAt: instantSchema.optional().describe('Another name for expectedPublishAt') })

export const TAKEDOWN_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'getTakedown',
    method: 'GET',
    path: '/documents/{documentId}/unpublish-schedule',
    summary: 'Get a pending takedown',
    schema: documentIdSchema,
    answer: scheduleViewSchema,
    operation: (ctx, input) => getSchedule(ctx, { ...input, kind }),
  }),
  workspaceEndpoint({
    name: 'scheduleUnpublish',
    method: 'PUT',
    path: '/documents/{documentId}/unpublish-schedule',
    summary: 'Schedule or reschedule a takedown',
    schema: scheduleUnpublishSchema,
    answer: scheduleViewSchema,
    operation: scheduleUnpublish,
  }),
  workspaceEndpoint({
    name: 'cancelTakedown',
    method: 'DELETE',
    path: '/documents/{documentId}/unpublish-schedule',
    summary: 'Cancel a pending takedown',
    schema: cancelScheduleSchema.omit({ kind: true }),
    answer: scheduleViewSchema,
    operation: (ctx, input) => cancelSchedule(ctx, { ...input, kind }),
  }),
  workspaceEndpoint({
    name: 'approveTakedown',
    method: 'POST',
    path: '/documents/{documentId}/unpublish-schedule/confirm',
    summary: 'Approve a takedown as the second person',
    schema: approvalSchema,
    answer: scheduleViewSchema,
    operation: (ctx, { expectedUnpublishAt, ...input }) =>
      confirmSchedule(ctx, { expectedPublishAt: expectedUnpublishAt, ...input, kind }),
  }),
]
