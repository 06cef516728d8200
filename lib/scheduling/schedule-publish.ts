import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { lockDocument, requireCurrentVersion } from '@/lib/content/document-state'
import { idSchema } from '@/lib/core/schemas'
import { databaseNow } from '@/lib/db/clock'
import { resolveTime, timeFields } from '@/lib/time/time-input'
import { armAt, requirePublishable, requireSchedulingOn } from './arm'
import { requireSchedule } from './get-schedule'
import type { ScheduleView } from './schedule-view'

export const schedulePublishSchema = z.strictObject({
  documentId: idSchema,
  expectedVersionId: idSchema,
  ...timeFields,
})

/** Arms the version that the actor saw for an instant. A document that has a schedule already is rescheduled. */
export function schedulePublish(ctx: Context, input: z.output<typeof schedulePublishSchema>): Promise<ScheduleView> {
  return ctx.db.transaction(async (tx) => {
    const document = await lockDocument(tx, ctx, input.documentId)
    requireMay(ctx, 'publish', document.collection)
    requireSchedulingOn(ctx)
    requireCurrentVersion(document, input.expectedVersionId)
    requirePublishable(document)
    const time = resolveTime(input, { now: await databaseNow(tx), defaultZone: ctx.workspace.timeZone })
    await armAt(tx, ctx, [document], time)
    return requireSchedule(tx, ctx, document)
  })
}
