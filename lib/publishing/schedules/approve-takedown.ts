import { operation } from '@/lib/identity/access/operation'
import { instantSchema } from '@/lib/platform/schemas'
import { confirmSchedule, shownScheduleSchema } from './confirm-schedule'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'

export const approveTakedown = operation({
  input: shownScheduleSchema
    .omit({ kind: true })
    .partial({ expectedVersionId: true })
    .extend({ expectedUnpublishAt: instantSchema.optional().describe('Another name for expectedPublishAt') }),
  output: scheduleViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/unpublish-schedule/confirm',
    summary: 'Approve a takedown as the second person',
  },
  run: (ctx, { expectedUnpublishAt, ...input }): Promise<ScheduleView> =>
    confirmSchedule(ctx, { expectedPublishAt: expectedUnpublishAt, ...input, kind: 'unpublish' }),
})
