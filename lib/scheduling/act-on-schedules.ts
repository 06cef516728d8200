import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { lockDocuments, type DocumentState } from '@/lib/content/document-state'
import { LIMITS } from '@/lib/core/limits'
import { listSchema } from '@/lib/core/schemas'
import { databaseNow } from '@/lib/db/clock'
import type { Queryable } from '@/lib/db/sql'
import { resolveTime, timeFields } from '@/lib/time/time-input'
import { arm, armAt, requirePublishable, requireSchedulingOn } from './arm'
import { confirmScheduleSchema, requireConfirmable, type ShownSchedule } from './confirm-schedule'
import { cancelSchedules } from './disarm'
import { judgeSelection, takenIn, type Rule } from './judge-selection'

export const shownSchedulesSchema = z.strictObject({
  schedules: listSchema(confirmScheduleSchema, LIMITS.batchDocuments).refine(
    (schedules) => new Set(schedules.map(({ documentId }) => documentId)).size === schedules.length,
    'Name each document once.',
  ),
})

export const rescheduleSelectionSchema = shownSchedulesSchema.extend(timeFields)

export const selectionResultSchema = z
  .object({
    changed: z.int(),
    skipped: z
      .array(z.object({ documentId: z.string(), reason: z.string() }))
      .describe('Each with the refusal that it would have met alone'),
  })
  .meta({ id: 'SelectionResult' })

export type SelectionResult = z.output<typeof selectionResultSchema>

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
  rule?: Rule,
): Promise<{ taken: DocumentState[]; skipped: SelectionResult['skipped'] }> {
  const documents = await lockDocuments(
    tx,
    ctx,
    selection.map(({ documentId }) => documentId),
  )
  const verdicts = await judgeSelection(tx, ctx, { documents, selection, rule })
  return {
    taken: takenIn(verdicts),
    skipped: verdicts.flatMap(({ documentId, reason }) => (reason ? [{ documentId, reason }] : [])),
  }
}
