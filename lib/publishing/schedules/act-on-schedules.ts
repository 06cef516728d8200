import { z } from 'zod'
import { lockDocuments, type DocumentState } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { listSchema } from '@/lib/platform/schemas'
import { resolveTime, timeFields } from '@/lib/platform/time/time-input'
import { armAt } from './arm'
import { requireAction } from './available-actions'
import {
  applyConfirmations,
  confirmationInSelection,
  confirmScheduleSchema,
  shownScheduleSchema,
  type ShownSchedule,
} from './confirm-schedule'
import { cancelSelected, documentsWith, effectsOf, judgeSelection, selectAny, type Rule } from './judge-selection'
import { requireInOrder } from './obstacles'
import { versionToSchedule } from './schedule-publish'
import { requireSchedulingOn } from './scheduling-off'
import { keyOf } from './situation'
import { takedownOf, type Target } from './targets'

function distinct<Item extends z.ZodType<ShownSchedule>>(item: Item): z.ZodType<z.output<Item>[]> {
  return listSchema(item, LIMITS.batchDocuments).refine(
    (schedules) => new Set(schedules.map(keyOf)).size === schedules.length,
    'Name each schedule once.',
  )
}

export const shownSchedulesSchema = z.strictObject({ schedules: distinct(shownScheduleSchema) })

const selectionResultSchema = z
  .object({
    changed: z.int(),
    skipped: z
      .array(z.object({ documentId: z.string(), reason: z.string() }))
      .describe('Each with the refusal that it would have met alone'),
  })
  .meta({ id: 'SelectionResult' })

export type SelectionResult = z.output<typeof selectionResultSchema>

export const confirmSelection = operation({
  input: z.strictObject({ schedules: distinct(confirmScheduleSchema) }),
  output: selectionResultSchema,
  http: {
    method: 'POST',
    path: '/schedules/confirm',
    summary: 'Confirm or approve a selection of schedules',
    description:
      'Each schedule keeps its instant. One that would be refused alone is left as it is, and listed in skipped.',
  },
  desk: 'action',
  run(ctx, input): Promise<SelectionResult> {
    return ctx.db.transaction(async (tx) => {
      requireSchedulingOn(ctx)
      const { effects, ...result } = await lockAndJudge(tx, ctx, input.schedules, confirmationInSelection)
      await applyConfirmations(tx, ctx, effects)
      return result
    })
  },
})

export const rescheduleSelection = operation({
  input: shownSchedulesSchema.extend(timeFields),
  output: selectionResultSchema,
  http: {
    method: 'POST',
    path: '/schedules/reschedule',
    summary: 'Move a selection of schedules into one slot',
    description: 'A suspended schedule is armed on the version named.',
  },
  desk: 'action',
  run(ctx, input): Promise<SelectionResult> {
    const selected = new Set(input.schedules.map(keyOf))
    return ctx.db.transaction(async (tx) => {
      requireSchedulingOn(ctx)
      const time = resolveTime(input, { now: await databaseNow(tx), defaultZone: ctx.workspace.timeZone })
      const { effects, ...result } = await lockAndJudge(tx, ctx, input.schedules, (document, schedule) => {
        requireAction(schedule, 'reschedule', { inSelection: true })
        if (schedule.kind === 'unpublish' && selected.has(keyOf({ documentId: document.id }))) {
          throw new Refusal('VALIDATION', 'A takedown cannot share a slot with the publication of the same page.')
        }
        requireInOrder(document, schedule.kind, time)
        return { document, schedule }
      })
      const target = (document: DocumentState): Target => ({ ...versionToSchedule(document), sawSchedule: true })
      await armAt(tx, ctx, documentsWith('publish', effects), { kind: 'publish', time, target })
      await armAt(tx, ctx, documentsWith('unpublish', effects), { kind: 'unpublish', time, target: takedownOf })
      return result
    })
  },
})

export const cancelSelection = operation({
  input: shownSchedulesSchema,
  output: selectionResultSchema,
  http: { method: 'POST', path: '/schedules/cancel', summary: 'Cancel a selection of schedules' },
  desk: 'action',
  run(ctx, input): Promise<SelectionResult> {
    return ctx.db.transaction(async (tx) => {
      const { effects, ...result } = await lockAndJudge(tx, ctx, input.schedules, selectAny)
      await cancelSelected(tx, ctx, effects)
      return result
    })
  },
})

/** Locks the documents, and gives the effect of `rule` on each schedule that is as it was shown, and the reason for skipping each other. */
async function lockAndJudge<Effect>(
  tx: Queryable,
  ctx: Context,
  selection: ShownSchedule[],
  rule: Rule<Effect>,
): Promise<SelectionResult & { effects: Effect[] }> {
  const documents = await lockDocuments(
    tx,
    ctx,
    selection.map(({ documentId }) => documentId),
  )
  const verdicts = await judgeSelection(tx, ctx, { documents, selection, rule })
  const effects = effectsOf(verdicts)
  const skipped = verdicts.flatMap(({ documentId, reason }) => (reason ? [{ documentId, reason }] : []))
  return { effects, changed: effects.length, skipped }
}
