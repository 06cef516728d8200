import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { lockDocuments, noSuchDocument, type DocumentState } from '@/lib/content/document-state'
import { LIMITS } from '@/lib/core/limits'
import { isRefusal } from '@/lib/core/refusal'
import { listSchema } from '@/lib/core/schemas'
import { databaseNow } from '@/lib/db/clock'
import type { Queryable } from '@/lib/db/sql'
import { resolveTime, timeFields } from '@/lib/time/time-input'
import { arm, armAt, requirePublishable, requireSchedulingOn } from './arm'
import { confirmScheduleSchema, requireAsShown, requireConfirmable, type ShownSchedule } from './confirm-schedule'
import { cancelSchedules } from './disarm'
import { noSchedule } from './get-schedule'
import { readSchedules, type ScheduleView } from './schedule-view'

export const shownSchedulesSchema = z.strictObject({
  schedules: listSchema(confirmScheduleSchema, LIMITS.batchDocuments).refine(
    (schedules) => new Set(schedules.map(({ documentId }) => documentId)).size === schedules.length,
    'Name each document once.',
  ),
})

export const rescheduleSelectionSchema = shownSchedulesSchema.extend(timeFields)

export interface SelectionResult {
  changed: number
  /** Each with the refusal that it would have met alone. */
  skipped: { documentId: string; reason: string }[]
}

/** Arms each suspended schedule on the version shown, at the instant that it has. */
export function confirmSelection(ctx: Context, input: z.output<typeof shownSchedulesSchema>): Promise<SelectionResult> {
  return ctx.db.transaction(async (tx) => {
    requireSchedulingOn(ctx)
    const { taken, skipped } = await sift(tx, ctx, input.schedules, requireConfirmable)
    await arm(tx, ctx, 'schedule.confirmed', taken)
    return { changed: taken.length, skipped }
  })
}

/** Gathers the schedules into one slot. As with one alone, a suspended one is armed on the version shown. */
export function rescheduleSelection(
  ctx: Context,
  input: z.output<typeof rescheduleSelectionSchema>,
): Promise<SelectionResult> {
  return ctx.db.transaction(async (tx) => {
    requireSchedulingOn(ctx)
    const { taken, skipped } = await sift(tx, ctx, input.schedules, requirePublishable)
    const time = resolveTime(input, { now: await databaseNow(tx), defaultZone: ctx.workspace.timeZone })
    await armAt(tx, ctx, taken, time)
    return { changed: taken.length, skipped }
  })
}

export function cancelSelection(ctx: Context, input: z.output<typeof shownSchedulesSchema>): Promise<SelectionResult> {
  return ctx.db.transaction(async (tx) => {
    const { taken, skipped } = await sift(tx, ctx, input.schedules)
    await cancelSchedules(tx, ctx, taken, 'requested')
    return { changed: taken.length, skipped }
  })
}

/** Locks the documents, and parts those that are as they were shown and pass `rule` from those that are refused. */
async function sift(
  tx: Queryable,
  ctx: Context,
  selection: ShownSchedule[],
  rule?: (document: DocumentState, schedule: ScheduleView) => void,
): Promise<{ taken: DocumentState[]; skipped: SelectionResult['skipped'] }> {
  const ids = selection.map(({ documentId }) => documentId)
  const documents = new Map((await lockDocuments(tx, ctx, ids)).map((each) => [each.id, each]))
  const schedules = new Map((await readSchedules(tx, ctx, [...documents.keys()])).map((s) => [s.documentId, s]))

  const taken: DocumentState[] = []
  const skipped: SelectionResult['skipped'] = []
  for (const shown of selection) {
    const [document, schedule] = [documents.get(shown.documentId), schedules.get(shown.documentId)]
    try {
      if (!document) throw noSuchDocument()
      requireMay(ctx, 'publish', document.collection)
      if (!schedule) throw noSchedule(document)
      requireAsShown(document, schedule, shown)
      rule?.(document, schedule)
      taken.push(document)
    } catch (error) {
      if (!isRefusal(error)) throw error
      skipped.push({ documentId: shown.documentId, reason: error.message })
    }
  }
  return { taken, skipped }
}
