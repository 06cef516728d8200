import { documentViewSchema } from '@/lib/content/documents/document-view'
import { documentIdSchema } from '@/lib/content/documents/get-document'
import { correctLive, correctLiveSchema } from '@/lib/editing/documents/correct-live'
import { cancelSchedule, cancelScheduleSchema } from '@/lib/publishing/schedules/cancel-schedule'
import { confirmSchedule, shownScheduleSchema } from '@/lib/publishing/schedules/confirm-schedule'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { scheduleViewSchema } from '@/lib/publishing/schedules/schedule-view'
import { workspaceEndpoint, type Endpoint } from './endpoint'

const kind = 'correct'

export const CORRECTION_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'correctLive',
    method: 'POST',
    path: '/documents/{documentId}/corrections',
    summary: 'Publish an edited copy of the live version',
    schema: correctLiveSchema,
    answer: documentViewSchema,
    operation: correctLive,
  }),
  workspaceEndpoint({
    name: 'getCorrection',
    method: 'GET',
    path: '/documents/{documentId}/corrections/pending',
    summary: 'Get a correction that waits for its approval or its build',
    schema: documentIdSchema,
    answer: scheduleViewSchema,
    operation: (ctx, input) => getSchedule(ctx, { ...input, kind }),
  }),
  workspaceEndpoint({
    name: 'cancelCorrection',
    method: 'DELETE',
    path: '/documents/{documentId}/corrections/pending',
    summary: 'Cancel a correction that has not gone out',
    schema: cancelScheduleSchema.omit({ kind: true }),
    answer: scheduleViewSchema,
    operation: (ctx, input) => cancelSchedule(ctx, { ...input, kind }),
  }),
  workspaceEndpoint({
    name: 'approveCorrection',
    method: 'POST',
    path: '/documents/{documentId}/corrections/pending/confirm',
    summary: 'Approve a correction as the second person',
    schema: shownScheduleSchema.pick({ documentId: true, expectedVersionId: true, expectedFingerprint: true }),
    answer: scheduleViewSchema,
    operation: (ctx, input) => confirmSchedule(ctx, { ...input, kind }),
  }),
]
