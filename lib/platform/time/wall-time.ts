import { getTimezoneOffset } from 'date-fns-tz'

/** A `Date`, an ISO string with an offset, or milliseconds since 1970. */
export type InstantLike = Date | string | number

export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
export const DAY_MS = 24 * HOUR_MS

/**
 * The newer zone rules, which newer-rules.ts sets on the server only. They are on `globalThis`, because Next.js bundles
 * this module more than once.
 */
export const zoneRules = globalThis as { presstimeNewerOffset?: (at: number, zone: string) => number | undefined }

const formatters = new Map<string, Intl.DateTimeFormat>()

/** Making a formatter costs far more than using one. Zone names ignore case, so the key does too. */
function formatterFor(zone: string): Intl.DateTimeFormat {
  const timeZone = zone.toLowerCase()
  const formatter =
    formatters.get(timeZone) ??
    new Intl.DateTimeFormat('en-US', {
      timeZone,
      hourCycle: 'h23',
      year: 'numeric',
      month: 'numeric',
      day: 'numeric',
      hour: 'numeric',
      minute: 'numeric',
      second: 'numeric',
    })
  formatters.set(timeZone, formatter)
  return formatter
}

/** What the zone's clocks show at an instant, as a date whose UTC fields are that reading. */
export function clockReading(instant: InstantLike, zone: string): Date {
  const at = new Date(instant)
  const offset = zoneRules.presstimeNewerOffset?.(at.getTime(), zone)
  if (offset !== undefined) return new Date(at.getTime() + offset)
  const parts = formatterFor(zone).formatToParts(at)
  const field = (type: Intl.DateTimeFormatPartTypes): number => Number(parts.find((part) => part.type === type)?.value)
  const midnight = Date.UTC(field('year'), field('month') - 1, field('day'))
  const seconds = (field('hour') * 60 + field('minute')) * 60 + field('second')
  return new Date(midnight + seconds * 1000 + at.getUTCMilliseconds())
}

/** `2027-06-03T16:30`, with seconds and milliseconds only if they are not zero. */
export function wallTimeOf(instant: InstantLike, zone: string): string {
  return clockReading(instant, zone)
    .toISOString()
    .replace(/(:00\.000|\.000)?Z$/, '')
}

/** The calendar day, `2027-06-03`, on which an instant falls in a zone. */
export function dayOf(instant: InstantLike, zone: string): string {
  return wallTimeOf(instant, zone).replace(/T.*/, '')
}

/** How far the zone is ahead of UTC, in milliseconds. */
export function offsetOf(instant: InstantLike, zone: string): number {
  return clockReading(instant, zone).getTime() - new Date(instant).getTime()
}

/** A zone's offset at about a time. Within hours of a clock change it may be the offset from the other side. */
export function offsetAround(time: number, zone: string): number {
  return zoneRules.presstimeNewerOffset?.(time, zone) ?? getTimezoneOffset(zone.toLowerCase(), new Date(time))
}

/**
 * Every instant at which the zone's clocks show a wall time, earliest first: none if a clock change skips it, two if
 * one repeats it. date-fns-tz guesses near a change, so it supplies the offsets in force around that day, and the
 * clocks' reading checks each.
 */
export function instantsAt(wallTime: string, zone: string): Date[] {
  const reading = Date.parse(`${wallTime}Z`)
  const offsets = [-2, 0, 2].map((days) => offsetAround(reading + days * DAY_MS, zone))
  return [...new Set(offsets)]
    .map((offset) => reading - offset)
    .filter((candidate) => clockReading(candidate, zone).getTime() === reading)
    .sort((a, b) => a - b)
    .map((candidate) => new Date(candidate))
}
