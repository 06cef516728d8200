import type { Context } from '@/lib/identity/access/context'
import { endSchedules } from './disarm'
import { lockSlot, type ShownSlot } from './get-slot'

/** Cancels every schedule in a slot, whatever its state, or none. */
export function cancelSlot(ctx: Context, input: ShownSlot): Promise<{ cancelled: number }> {
  return ctx.db.transaction(async (tx) => {
    const { slot, schedules } = await lockSlot(tx, ctx, input)
    await endSchedules(tx, ctx, schedules, 'requested')
    return { cancelled: slot.pageCount }
  })
}
