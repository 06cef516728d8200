import { resolveTime } from '@/lib/platform/time/time-input'
import { zoneLabel } from '@/lib/platform/time/zones'
import type { Moment } from '@/lib/transfer/import/entry'

/** A date as a file gives it. */
export interface Stamp {
  /** `2027-04-25` */
  day: string
  /** `14:30`, perhaps with seconds and a fraction. */
  time?: string
  /** `Z` or `+02:00`. It outranks a zone. */
  offset?: string
  timeZone?: string
}

/**
 * The one instant that a stamp names, by the rules for a time entered by hand: a date that is not real, or a time that a
 * clock change skips or repeats, is a `Refusal`.
 */
export function momentOf(stamp: Stamp, fallback: { time: string; timeZone: string }): Moment {
  const { day, offset, time = fallback.time, timeZone = fallback.timeZone } = stamp
  const reading = `${day}T${time.replace(/^\d:/, '0$&')}`
  const input = offset ? { publishAt: reading + offset } : { wallTime: reading }
  const { at } = resolveTime({ ...input, timeZone, backdate: true }, { now: new Date(0), defaultZone: timeZone })
  const defaults = [
    ...(stamp.time ? [] : [`Time ${time}`]),
    ...(offset || stamp.timeZone ? [] : [`Zone ${zoneLabel(timeZone)}`]),
  ]
  return { at, timeZone, defaults }
}
