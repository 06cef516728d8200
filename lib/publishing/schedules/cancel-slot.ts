import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { lockSlot, shownSlotSchema } from './get-slot'
import { cancelSchedulesWhere } from './stop-schedules'

/** Cancels every schedule in a slot, whatever its state, or none. */
export const cancelSlot = operation({
  input: shownSlotSchema,
  output: z.object({ cancelled: z.int() }),
  http: { method: 'POST', path: '/slots/{slot}/cancel', summary: 'Cancel a whole slot' },
  desk: 'action',
  run(ctx, input): Promise<{ cancelled: number }> {
    return ctx.db.transaction(async (tx) => {
      const { slot, schedules } = await lockSlot(tx, ctx, input)
      await cancelSchedulesWhere(tx, ctx, schedules, 'requested')
      return { cancelled: slot.pageCount }
    })
  },
})
