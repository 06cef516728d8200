import type { Context } from '@/lib/access/context'
import { cancelSchedules } from './disarm'
import { lockSlot, type ShownSlot } from './get-slot'

/** Cancels every schedule in a slot, whatever its state, or none. */
export function cancelSlot(ctx: Context, input: ShownSlot): Promise<{ cancelled: number }> {
  return ctx.db.transaction(async (tx) => {
    const { documents } = await lockSlot(tx, ctx, input)
    await cancelSchedules(tx, ctx, documents, 'requested')
    return { cancelled: documents.length }
  })
}
