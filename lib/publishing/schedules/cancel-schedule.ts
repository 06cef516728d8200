import type { z } from 'zod'
import { findDocument, lockDocument } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { requireMay } from '@/lib/identity/access/permissions'
import { Refusal } from '@/lib/platform/refusal'
import { requireScheduleAsShown, shownFields } from './as-shown'
import { cancelSchedules } from './disarm'
import { requireSchedule, scheduleIdSchema } from './get-schedule'
import type { ScheduleView } from './schedule-view'

export const cancelScheduleSchema = scheduleIdSchema.extend(shownFields)

/** Cancels a schedule and returns it as it was. One that loses the race with its own instant is told so. */
export async function cancelSchedule(
  ctx: Context,
  { documentId, kind = 'publish', ...shown }: z.output<typeof cancelScheduleSchema>,
): Promise<ScheduleView> {
  const onArrival = await findDocument(ctx.db.client, ctx, documentId)
  requireMay(ctx, 'publish', onArrival.collection)

  return ctx.db.transaction(async (tx) => {
    const document = await lockDocument(tx, ctx, documentId)
    if (onArrival.pending[kind] && !document.pending[kind] && document.live?.versionId !== onArrival.live?.versionId) {
      const outcome = document.live
        ? 'went live just now. Unpublish it to take it down'
        : 'came down just now. Publish it to bring it back'
      throw new Refusal('CONFLICT', `Too late to cancel: the page ${outcome}.`)
    }
    await requireScheduleAsShown(tx, ctx, { document, kind }, shown)
    const schedule = await requireSchedule(tx, ctx, document, kind)
    await cancelSchedules(tx, ctx, [document], 'requested', [kind])
    return schedule
  })
}
