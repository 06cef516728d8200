import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { undateRelease } from '@/lib/publishing/releases/cancel-release'
import { cancelSchedulesWhere } from './cancel-schedules'
import { lockSlot, shownSlotSchema } from './get-slot'

/** Cancels every schedule in a slot, whatever its state, or none. A release in it loses its date and keeps its items. */
export const cancelSlot = operation({
  input: shownSlotSchema,
  output: z.object({ cancelled: z.int() }),
  http: { method: 'POST', path: '/slots/{slot}/cancel', summary: 'Cancel a whole slot' },
  desk: 'action',
  run(ctx, input): Promise<{ cancelled: number }> {
    return ctx.db.transaction(async (tx) => {
      const { slot, schedules, releaseIds } = await lockSlot(tx, ctx, input)
      for (const id of releaseIds) await undateRelease(tx, ctx, id)
      await cancelSchedulesWhere(tx, ctx, schedules, 'requested')
      return { cancelled: slot.pageCount }
    })
  },
})
