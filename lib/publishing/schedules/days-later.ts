import { Refusal } from '@/lib/platform/refusal'
import { addDays } from '@/lib/platform/time/days'
import { resolveTime, type ResolvedTime } from '@/lib/platform/time/time-input'
import { wallTimeOf } from '@/lib/platform/time/wall-time'
import { zoneLabel } from '@/lib/platform/time/zones'

/**
 * Where a slot lands some days later, or earlier: at the same wall time in the zone that it was entered in, whatever
 * the clocks do in between. It reads no database, so that a screen can say the outcome before it asks for the move.
 */
export function daysLater(
  slot: { publishAt: string; timeZones: string[] },
  days: number,
  { now, backdate }: { now: Date; backdate?: boolean },
): ResolvedTime {
  const [first, ...others] = slot.timeZones.map((timeZone) => {
    const wallTime = wallTimeOf(slot.publishAt, timeZone).replace(/^[^T]+/, (day) => addDays(day, days))
    return resolveTime({ wallTime, timeZone, backdate }, { now, defaultZone: timeZone })
  })
  if (!first) throw new Error('A slot has at least one zone.')
  const other = others.find(({ at }) => at.getTime() !== first.at.getTime())
  if (!other) return first
  throw new Refusal(
    'VALIDATION',
    `This slot was entered in both ${zoneLabel(first.timeZone)} and ${zoneLabel(other.timeZone)}, and a clock change ` +
      'would split it on that day. Choose an exact time instead.',
  )
}
