import { z } from 'zod'
import { findDocuments, lockDocuments } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { listSchema } from '@/lib/platform/schemas'
import { applyConfirmations, confirmationInSelection, confirmScheduleSchema } from './confirm-schedule'
import { isWorkspacePaused } from './get-pause'
import { cancelSelected, effectsOf, judgeSelection, selectAny, type Rule, type Verdict } from './judge-selection'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'
import { requireSchedulingOn } from './scheduling-off'
import { keyOf } from './situation'

export const reviewedScheduleSchema = confirmScheduleSchema.partial({ expectedVersionId: true })

export const reviewSchema = z
  .object({
    dryRun: z.boolean(),
    changed: z.int(),
    items: z.array(
      z.object({
        documentId: z.string(),
        schedule: scheduleViewSchema.nullable().describe('As it was before this call'),
        reason: z.string().nullable().describe('Why it is skipped. Null if it changes'),
        publishesNow: z
          .boolean()
          .describe('Its instant has passed, so confirming it carries it out with the next sweep'),
      }),
    ),
  })
  .meta({ id: 'Review' })

export type Review = z.output<typeof reviewSchema>

type Action<Effect> = (tx: Queryable, ctx: Context, effects: Effect[]) => Promise<void>

/** Previews, confirms or cancels schedules page by page, for a program that has no queue on a screen. */
export const reviewSelection = operation({
  input: z.strictObject({
    action: z.enum(['confirm', 'cancel']),
    schedules: listSchema(reviewedScheduleSchema, LIMITS.batchDocuments).describe(
      'A schedule is confirmed only on the version named, which a preview gives as its currentVersionId. A request is approved by its versionId',
    ),
    dryRun: z.boolean().optional().describe('Only previews, unless it is given as false'),
  }),
  output: reviewSchema,
  http: {
    method: 'POST',
    path: '/schedules/review',
    summary: 'Preview, confirm or cancel schedules page by page',
    description: 'It only previews unless dryRun is false. Only confirming for real needs the versions.',
  },
  run(ctx, input): Promise<Review> {
    const { dryRun = true } = input
    const confirming = input.action === 'confirm'
    const selection = [...new Map(input.schedules.map((each) => [keyOf(each), each])).values()]

    async function decide(db: Queryable): Promise<Review> {
      if (confirming) requireSchedulingOn(ctx)
      if (confirming && !dryRun && selection.some(({ expectedVersionId }) => !expectedVersionId)) {
        throw new Refusal('VALIDATION', 'Name the version of each page that you reviewed. A preview gives them.')
      }
      const ids = selection.map(({ documentId }) => documentId)
      const documents = await (dryRun ? findDocuments : lockDocuments)(db, ctx, ids)
      async function act<Effect>(rule: Rule<Effect>, carryOut: Action<Effect>): Promise<Verdict<Effect>[]> {
        const verdicts = await judgeSelection(db, ctx, { documents, selection, rule })
        if (!dryRun) await carryOut(db, ctx, effectsOf(verdicts))
        return verdicts
      }
      const verdicts = await (confirming
        ? act(confirmationInSelection, applyConfirmations)
        : act(selectAny, cancelSelected))

      const now = (await databaseNow(db)).toISOString()
      const paused = await isWorkspacePaused(db, ctx)
      const items = verdicts.map(({ documentId, schedule = null, reason = null, effect }) => {
        const isDue = schedule !== null && schedule.publishAt <= now && (schedule.atOnce || !paused)
        return {
          documentId,
          schedule,
          reason,
          publishesNow: confirming && effect !== undefined && isDue && armsIt(effect, schedule),
        }
      })
      return { dryRun, changed: items.filter(({ reason }) => !reason).length, items }
    }

    return dryRun ? decide(ctx.db.client) : ctx.db.transaction(decide)
  },
})

function armsIt(effect: object, { approval, requireSecondApprover }: ScheduleView): boolean {
  return 'approves' in effect ? approval?.accepts !== 'text' : !requireSecondApprover
}
