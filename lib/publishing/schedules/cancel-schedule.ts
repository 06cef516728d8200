import { findDocument, lockDocument } from '@/lib/content/documents/document-state'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { Refusal } from '@/lib/platform/refusal'
import { requireScheduleAsShown, shownFields } from './as-shown'
import { cancelSchedules } from './cancel-schedules'
import { requireSchedule, scheduleIdSchema } from './get-schedule'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'

const cancelScheduleSchema = scheduleIdSchema.extend(shownFields)

/** In the REST API, the address says which kind is meant. */
const withoutKind = cancelScheduleSchema.omit({ kind: true })

/** Cancels a schedule and returns it as it was. If the schedule is carried out meanwhile, the refusal says so. */
export const cancelSchedule = operation({
  input: cancelScheduleSchema,
  output: scheduleViewSchema,
  http: {
    method: 'DELETE',
    path: '/documents/{documentId}/schedule',
    summary: 'Cancel a pending publication',
    description: 'It answers with the schedule as it was, or 404 if there is none.',
    input: withoutKind,
  },
  desk: 'action',
  async run(ctx, { documentId, kind = 'publish', ...shown }): Promise<ScheduleView> {
    const onArrival = await findDocument(ctx.db.client, ctx, documentId)
    requireMay(ctx, 'publish', onArrival.collection)

    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, documentId)
      if (
        onArrival.pending[kind] &&
        !document.pending[kind] &&
        document.live?.versionId !== onArrival.live?.versionId
      ) {
        const outcome = document.live
          ? 'went live just now. Unpublish it if it should not be live'
          : 'was unpublished just now. Publish it to bring it back'
        throw new Refusal('CONFLICT', `Too late to cancel: the page ${outcome}.`)
      }
      await requireScheduleAsShown(tx, ctx, { document, kind }, shown)
      const schedule = await requireSchedule(tx, ctx, document, kind)
      await cancelSchedules(tx, ctx, [document], 'requested', [kind])
      return schedule
    })
  },
})

export const cancelTakedown = operation({
  input: withoutKind,
  output: scheduleViewSchema,
  http: { method: 'DELETE', path: '/documents/{documentId}/unpublish-schedule', summary: 'Cancel a pending takedown' },
  run: (ctx, input): Promise<ScheduleView> => cancelSchedule(ctx, { ...input, kind: 'unpublish' }),
})

export const cancelCorrection = operation({
  input: withoutKind,
  output: scheduleViewSchema,
  http: {
    method: 'DELETE',
    path: '/documents/{documentId}/corrections/pending',
    summary: 'Cancel a correction that has not gone out',
  },
  run: (ctx, input): Promise<ScheduleView> => cancelSchedule(ctx, { ...input, kind: 'correct' }),
})
