import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { findDocuments, lockDocuments } from '@/lib/content/document-state'
import { LIMITS } from '@/lib/core/limits'
import { Refusal } from '@/lib/core/refusal'
import { listSchema } from '@/lib/core/schemas'
import { databaseNow } from '@/lib/db/clock'
import type { Queryable } from '@/lib/db/sql'
import { arm, requireSchedulingOn } from './arm'
import { confirmScheduleSchema, requireConfirmable } from './confirm-schedule'
import { cancelSchedules } from './disarm'
import { judgeSelection, takenIn } from './judge-selection'
import { scheduleViewSchema } from './schedule-view'

export const reviewedScheduleSchema = confirmScheduleSchema.partial({ expectedVersionId: true })

export const reviewSelectionSchema = z.strictObject({
  action: z.enum(['confirm', 'cancel']),
  schedules: listSchema(reviewedScheduleSchema, LIMITS.batchDocuments).describe(
    'A schedule is confirmed only on the version named, which a preview gives as its currentVersionId',
  ),
  dryRun: z.boolean().optional().describe('Only previews, unless it is given as false'),
})

export const reviewSchema = z
  .object({
    dryRun: z.boolean(),
    changed: z.int(),
    items: z.array(
      z.object({
        documentId: z.string(),
        schedule: scheduleViewSchema.nullable().describe('As it was before this call'),
        reason: z.string().nullable().describe('Why it is skipped. Null if it changes'),
        publishesNow: z.boolean().describe('Its instant has passed, so confirming it publishes it with the next sweep'),
      }),
    ),
  })
  .meta({ id: 'Review' })

export type Review = z.output<typeof reviewSchema>

/** Previews, confirms or cancels schedules page by page, for a program that has no queue on a screen. */
export function reviewSelection(ctx: Context, input: z.output<typeof reviewSelectionSchema>): Promise<Review> {
  const { dryRun = true } = input
  const confirming = input.action === 'confirm'
  const selection = [...new Map(input.schedules.map((each) => [each.documentId, each])).values()]

  async function decide(db: Queryable): Promise<Review> {
    if (confirming) requireSchedulingOn(ctx)
    if (confirming && !dryRun && selection.some(({ expectedVersionId }) => !expectedVersionId)) {
      throw new Refusal('VALIDATION', 'Name the version of each page that you reviewed. A preview gives them.')
    }
    const ids = selection.map(({ documentId }) => documentId)
    const documents = await (dryRun ? findDocuments : lockDocuments)(db, ctx, ids)
    const verdicts = await judgeSelection(db, ctx, {
      documents,
      selection,
      rule: confirming ? requireConfirmable : undefined,
    })
    const taken = takenIn(verdicts)
    if (!dryRun)
      await (confirming ? arm(db, ctx, 'schedule.confirmed', taken) : cancelSchedules(db, ctx, taken, 'requested'))

    const now = (await databaseNow(db)).toISOString()
    const items = verdicts.map(({ documentId, schedule = null, reason = null }) => {
      const publishesNow = confirming && !reason && schedule !== null && schedule.publishAt <= now
      return { documentId, schedule, reason, publishesNow }
    })
    return { dryRun, changed: taken.length, items }
  }

  return dryRun ? decide(ctx.db.client) : ctx.db.transaction(decide)
}
