import { operation } from '@/lib/identity/access/operation'
import { confirmSchedule, shownScheduleSchema } from './confirm-schedule'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'

export const approveCorrection = operation({
  input: shownScheduleSchema.pick({ documentId: true, expectedVersionId: true, expectedFingerprint: true }),
  output: scheduleViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/corrections/pending/confirm',
    summary: 'Approve a correction as the second person',
  },
  run: (ctx, input): Promise<ScheduleView> => confirmSchedule(ctx, { ...input, kind: 'correct' }),
})
