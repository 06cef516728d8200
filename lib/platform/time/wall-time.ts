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

/** The most days, over all zones, whose offsets are remembered. */
const REMEMBERED_DAYS = 50_000

/** Remembers an offset for the start of each day in UTC. Asking `Intl` was half the time that a long calendar took. */
function byDay(offsetAt: (time: number, zone: string) => number): (day: number, zone: string) => number {
  const zones = new Map<string, Map<number, number>>()
  let size = 0
  return (day, zone) => {
    let offset = zones.get(zone)?.get(day)
    if (offset !== undefined) return offset
    offset = offsetAt(day * DAY_MS, zone)
    if (++size % REMEMBERED_DAYS === 0) zones.clear()
    zones.set(zone, (zones.get(zone) ?? new Map<number, number>()).set(day, offset))
    return offset
  }
}

function intlOffset(time: number, zone: string): number {
  const parts = formatterFor(zone).formatToParts(time)
  const field = (type: Intl.DateTimeFormatPartTypes): number => Number(parts.find((part) => part.type === type)?.value)
  const midnight = Date.UTC(field('year'), field('month') - 1, field('day'))
  const seconds = (field('hour') * 60 + field('minute')) * 60 + field('second')
  return midnight + seconds * 1000 - Math.floor(time / 1000) * 1000
}

const intlOffsetOn = byDay(intlOffset)

/** How far the zone is ahead of UTC, in milliseconds. */
export function offsetOf(instant: InstantLike, zone: string): number {
  const time = new Date(instant).getTime()
  const newer = zoneRules.presstimeNewerOffset?.(time, zone)
  if (newer !== undefined) return newer
  // No zone has changed its clocks and changed them back within a day.
  const day = Math.floor(time / DAY_MS)
  const atStart = intlOffsetOn(day, zone)
  return atStart === intlOffsetOn(day + 1, zone) ? atStart : intlOffset(time, zone)
}

/** What the zone's clocks show at an instant, as a date whose UTC fields are that reading. */
export function clockReading(instant: InstantLike, zone: string): Date {
  return new Date(new Date(instant).getTime() + offsetOf(instant, zone))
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

const guessedOffsetOn = byDay((time, zone) => getTimezoneOffset(zone.toLowerCase(), new Date(time)))

/** A zone's offset at about a time. Within about a day of a clock change it may be from the other side. */
export function offsetAround(time: number, zone: string): number {
  return zoneRules.presstimeNewerOffset?.(time, zone) ?? guessedOffsetOn(Math.round(time / DAY_MS), zone)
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
