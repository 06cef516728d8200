import { z } from 'zod'
import { ACTIONS } from '@/lib/content/documents/pending'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { recordEvents } from '@/lib/identity/audit/record'
import { databaseNow } from '@/lib/platform/db/clock'
import { jsonb, sql, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { isoSchema } from '@/lib/platform/schemas'
import { resolveTime, timeFields, type ResolvedTime } from '@/lib/platform/time/time-input'
import { quoted } from '@/lib/platform/words'
import { recordReleaseEvent } from '@/lib/publishing/releases/record-release-event'
import { wantsApproval } from './approval-sql'
import { daysLater } from './days-later'
import { requireSchedule } from './get-schedule'
import { lockSlot, shownSlotSchema, type SlotView } from './get-slot'
import { whyOutOfOrder } from './obstacles'
import { reviewTimelines, sharedTimelines } from './review-timelines'
import { auditedSchedules, ofDocuments } from './schedule-sql'
import { requireSchedulingOn } from './scheduling-off'

const MAX_DAYS = 36_500

const moveSlotSchema = shownSlotSchema.extend({
  ...timeFields,
  days: z
    .number()
    .int()
    .min(-MAX_DAYS)
    .max(MAX_DAYS)
    .optional()
    .describe('In place of a time: so many days later, or earlier if negative, at the same wall time'),
})

type Input = z.output<typeof moveSlotSchema>

/**
 * Moves all of a slot, or none of it. This is not `arm`, because the mover has reviewed no text: each schedule keeps
 * its version, and a suspended one stays so. The mover authorizes the new time of all other schedules, so that time needs
 * approval where a second approver is wanted. Who asked for a schedule's text, and who accepted it, does not change.
 */
export const moveSlot = operation({
  input: moveSlotSchema,
  output: z.object({ moved: z.int(), publishAt: isoSchema }),
  http: {
    method: 'POST',
    path: '/slots/{slot}/move',
    summary: 'Move a whole slot, each schedule in the state that it is in',
  },
  desk: 'action',
  run(ctx, input): Promise<{ moved: number; publishAt: string }> {
    return ctx.db.transaction(async (tx) => {
      requireSchedulingOn(ctx)
      const { slot, documents, schedules, releaseIds } = await lockSlot(tx, ctx, input)
      const { at, timeZone, backdated } = targetOf(ctx, slot, input, await databaseNow(tx))
      const publishAt = at.toISOString()
      if (publishAt === slot.publishAt)
        throw new Refusal('VALIDATION', 'The slot is at that time already. Choose another.')

      const movesOwn = input.only === undefined || input.only === 'pages'
      for (const document of movesOwn ? documents : []) {
        const kind = ACTIONS.find((each) => document.pending[each]?.at === slot.publishAt)
        const reason = kind && whyOutOfOrder(document, kind, { at, timeZone })
        if (!reason) continue
        const { title } = await requireSchedule(tx, ctx, document, kind)
        throw new Refusal('VALIDATION', `${quoted(title)} keeps the slot from moving. ${reason}`)
      }

      await moveReleases(tx, ctx, releaseIds, { at, backdated, timeZone: input.days === undefined ? timeZone : null })
      const audited = auditedSchedules(
        'moved',
        sql`jsonb_build_object('timeZone', time_zone, 'state', state) || ${jsonb({ backdated, previousPublishAt: slot.publishAt })}`,
      )
      await tx.$executeRaw`
        WITH moved AS (
          UPDATE schedules s SET due_at = ${at}::timestamp, ready_at = ${at}::timestamp, backdated = ${backdated}, trigger = 'instant',
            time_zone = CASE WHEN ${input.days === undefined} THEN ${timeZone} ELSE time_zone END,
            state = CASE WHEN state = 'armed' AND ${wantsApproval('s')} THEN 'needs_approval' ELSE state END,
            authorized_by = CASE WHEN state = 'needs_reconfirm' THEN authorized_by ELSE ${jsonb(ctx.actor)} END,
            authorized_at = CASE WHEN state = 'needs_reconfirm' THEN authorized_at ELSE (SELECT utc_now()) END,
            attempts = 0, last_error = NULL, deployment_id = NULL
          WHERE ${schedules('s')}
          RETURNING *
        )
        ${recordEvents(ctx, 'schedule.rescheduled', audited)}`
      await reviewTimelines(tx, ctx, await sharedTimelines(tx, ofDocuments(documents.map(({ id }) => id))))
      ctx.wakeSweep?.({ armedFor: at })
      return { moved: slot.pageCount, publishAt }
    })
  },
})

/** Gives locked releases the time that their items are about to get. Without a zone, each keeps its own. */
async function moveReleases(
  tx: Queryable,
  ctx: Context,
  ids: string[],
  { at, backdated, timeZone }: Omit<ResolvedTime, 'timeZone'> & { timeZone: string | null },
): Promise<void> {
  for (const { id, name, dueAt, notAfter } of await tx.release.findMany({ where: { id: { in: ids } } })) {
    if (notAfter && notAfter <= at) {
      throw new Refusal(
        'VALIDATION',
        `${quoted(name ?? '')} would be past its deadline. Reschedule it from its own screen.`,
      )
    }
    const data = { dueAt: at, backdated, timeZone: timeZone ?? undefined, revision: { increment: 1 } }
    await tx.release.update({ where: { id }, data: { ...data, trigger: 'instant', authorizedBy: ctx.actor } })
    await recordReleaseEvent(tx, ctx, 'release.scheduled', id, { previousPublishAt: dueAt })
  }
}

function targetOf(ctx: Context, slot: SlotView, input: Input, now: Date): ResolvedTime {
  if (input.days === undefined) return resolveTime(input, { now, defaultZone: ctx.workspace.timeZone })
  if ((input.publishAt ?? input.wallTime ?? input.timeZone) !== undefined) {
    throw new Refusal('VALIDATION', 'Give days or a time, not both.')
  }
  return daysLater(slot, input.days, { now, backdate: input.backdate })
}
