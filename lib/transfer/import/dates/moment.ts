import { resolveTime } from '@/lib/platform/time/time-input'
import { zoneLabel } from '@/lib/platform/time/zones'
import type { Moment } from '@/lib/transfer/import/entry'

/** A date as a file gives it. */
export interface WrittenDate {
  /** `2027-04-25` */
  day: string
  /** `14:30`, perhaps with seconds and a fraction. */
  time?: string
  /** `Z` or `+02:00`, which outranks `timeZone`. */
  offset?: string
  timeZone?: string
}

/**
 * Resolves a written date to an instant, by the rules for a time entered by hand: a date that is not real, or a time
 * that a clock change skips or repeats, is a `Refusal`.
 */
export function momentOf(date: WrittenDate, fallback: { time: string; timeZone: string }): Moment {
  const { day, offset, time = fallback.time, timeZone = fallback.timeZone } = date
  const reading = `${day}T${time.replace(/^\d:/, '0$&')}`
  const input = offset
    ? { publishAt: reading + offset, timeZone, backdate: true }
    : { wallTime: reading, timeZone, backdate: true }
  const { at } = resolveTime(input, { now: new Date(0), defaultZone: timeZone })
  const defaults = (date.time ? [] : [`Time ${time}`]).concat(
    offset || date.timeZone ? [] : `Zone ${zoneLabel(timeZone)}`,
  )
  return { at, timeZone, defaults }
}
