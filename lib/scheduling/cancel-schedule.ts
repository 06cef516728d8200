import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { findDocument, lockDocument } from '@/lib/content/document-state'
import type { DocumentId } from '@/lib/content/get-document'
import { Refusal } from '@/lib/core/refusal'
import { cancelSchedules } from './disarm'
import { requireSchedule } from './get-schedule'
import type { ScheduleView } from './schedule-view'

/** Cancels a schedule and returns it as it was. One that loses the race with its own instant is told so. */
export async function cancelSchedule(ctx: Context, { documentId }: DocumentId): Promise<ScheduleView> {
  const onArrival = await findDocument(ctx.db.client, ctx, documentId)
  requireMay(ctx, 'publish', onArrival.collection)

  return ctx.db.transaction(async (tx) => {
    const document = await lockDocument(tx, ctx, documentId)
    const wentLive = document.live !== null && document.live.versionId !== onArrival.live?.versionId
    if (onArrival.scheduled && !document.scheduled && wentLive) {
      throw new Refusal('CONFLICT', 'Too late to cancel: the page went live just now. Unpublish it to take it down.')
    }
    const schedule = await requireSchedule(tx, ctx, document)
    await cancelSchedules(tx, ctx, [document], 'requested')
    return schedule
  })
}
