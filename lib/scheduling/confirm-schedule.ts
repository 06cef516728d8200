import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { lockDocument, requireCurrentVersion, type DocumentState } from '@/lib/content/document-state'
import { Refusal } from '@/lib/core/refusal'
import { idSchema, instantSchema } from '@/lib/core/schemas'
import { arm, requirePublishable, requireSchedulingOn } from './arm'
import { requireSchedule } from './get-schedule'
import type { ScheduleView } from './schedule-view'

export const confirmScheduleSchema = z.strictObject({
  documentId: idSchema,
  expectedVersionId: idSchema,
  expectedPublishAt: instantSchema
    .optional()
    .describe('The instant that the actor saw. If it is given and the schedule has moved since, nothing is confirmed'),
})

export type ShownSchedule = z.output<typeof confirmScheduleSchema>

/** Arms a suspended schedule on the version just reviewed. The instant stays, even if it has passed. */
export function confirmSchedule(ctx: Context, input: ShownSchedule): Promise<ScheduleView> {
  return ctx.db.transaction(async (tx) => {
    const document = await lockDocument(tx, ctx, input.documentId)
    requireMay(ctx, 'publish', document.collection)
    requireSchedulingOn(ctx)
    const schedule = await requireSchedule(tx, ctx, document)
    requireAsShown(document, schedule, input)
    requireConfirmable(document, schedule)
    await arm(tx, ctx, 'schedule.confirmed', [document])
    return requireSchedule(tx, ctx, document)
  })
}

/** Refuses if the document was saved, or its schedule moved, since the actor saw it. */
export function requireAsShown(document: DocumentState, schedule: ScheduleView, shown: ShownSchedule): void {
  requireCurrentVersion(document, shown.expectedVersionId)
  if (Date.parse(shown.expectedPublishAt ?? schedule.publishAt) === Date.parse(schedule.publishAt)) return
  throw new Refusal('CONFLICT', 'This schedule was moved since you looked at it. Check its new time first.')
}

export function requireConfirmable(document: DocumentState, schedule: ScheduleView): void {
  if (schedule.state === 'armed') {
    const by = schedule.lastAuthorizedBy.name
    throw new Refusal('INVALID_TRANSITION', `${by} has already authorized this version, so it needs no confirming.`)
  }
  requirePublishable(document)
}
