import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { recordEach } from '@/lib/audit/record'
import { Refusal } from '@/lib/core/refusal'
import { databaseNow } from '@/lib/db/clock'
import { jsonb, sql, uuids } from '@/lib/db/sql'
import { resolveTime, timeFields, type ResolvedTime } from '@/lib/time/time-input'
import { requireSchedulingOn } from './arm'
import { lockSlot, shownSlotSchema, type SlotView } from './get-slot'
import { daysLater } from './slot-target'

const MAX_DAYS = 36_500

export const moveSlotSchema = shownSlotSchema.extend({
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
 * its version and its state, and only the armed ones come to rest on the mover's authority.
 */
export function moveSlot(ctx: Context, input: Input): Promise<{ moved: number; publishAt: string }> {
  return ctx.db.transaction(async (tx) => {
    requireSchedulingOn(ctx)
    const { slot, documents } = await lockSlot(tx, ctx, input)
    const { at, timeZone, backdated } = targetOf(ctx, slot, input, await databaseNow(tx))
    const publishAt = at.toISOString()
    if (publishAt === slot.publishAt)
      throw new Refusal('VALIDATION', 'The slot is at that time already. Choose another.')

    const audited = sql`
      SELECT ARRAY[s.collection_id], s.document_id, v.title,
        jsonb_build_object('versionId', s.version_id, 'timeZone', s.time_zone, 'state', s.state)
          || ${jsonb({ publishAt, backdated, previousPublishAt: slot.publishAt })}
      FROM moved s JOIN versions v ON v.id = s.version_id`
    const moved = await tx.$executeRaw`
      WITH moved AS (
        UPDATE schedules SET due_at = ${at}::timestamp, ready_at = ${at}::timestamp, backdated = ${backdated},
          time_zone = CASE WHEN ${input.days === undefined} THEN ${timeZone} ELSE time_zone END,
          authorized_by = CASE WHEN state = 'armed' THEN ${jsonb(ctx.actor)} ELSE authorized_by END,
          authorized_at = CASE WHEN state = 'armed' THEN (SELECT utc_now()) ELSE authorized_at END,
          attempts = 0, last_error = NULL, deployment_id = NULL
        WHERE document_id = ANY(${uuids(documents.map(({ id }) => id))}) AND kind = 'publish'
        RETURNING *
      )
      ${recordEach(ctx, 'schedule.rescheduled', audited)}`
    ctx.wakeSweep?.({ armedFor: at })
    return { moved, publishAt }
  })
}

function targetOf(ctx: Context, slot: SlotView, input: Input, now: Date): ResolvedTime {
  if (input.days === undefined) return resolveTime(input, { now, defaultZone: ctx.workspace.timeZone })
  if ((input.publishAt ?? input.wallTime ?? input.timeZone) !== undefined) {
    throw new Refusal('VALIDATION', 'Give days or a time, not both.')
  }
  return daysLater(slot, input.days, { now, backdate: input.backdate })
}
