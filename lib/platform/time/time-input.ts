import { z } from 'zod'
import { Refusal } from '@/lib/platform/refusal'
import { formatInstant, formatOffset, formatWithZone } from './format'
import { instantsAt } from './wall-time'
import { timeZoneSchema, zoneLabel } from './zones'

/** Spread into the `strictObject` of any input that takes a time. `resolveTime` checks what the texts say. */
export const timeFields = {
  publishAt: z.string().max(64).optional().describe('An ISO instant with Z or an offset, such as 2027-06-03T16:30:00Z'),
  wallTime: z.string().max(64).optional().describe('A time on the clocks of timeZone, such as 2027-06-03T16:30'),
  timeZone: timeZoneSchema.optional().describe('The IANA zone of wallTime, or the one that the instant was entered in'),
  backdate: z.boolean().optional().describe('Admits a time that has passed'),
}

export type TimeInput = z.output<z.ZodObject<typeof timeFields>>

export interface ResolvedTime {
  at: Date
  /** The zone that the time was entered in. */
  timeZone: string
  backdated: boolean
}

const ISO = /^(\d{4}-\d\d-\d\dT\d\d:\d\d)(?:(:\d\d)(?:\.(\d+))?)?(Z|[+-]\d\d(?::?\d\d)?)?$/
const EARLIEST = Date.UTC(1000, 0, 1)
const END = Date.UTC(10_000, 0, 1)

/** What back-dating does, by the name that the caller's input gives to `publishAt`. */
const BACKDATING = { publishAt: 'publish now with that date', unpublishAt: 'unpublish it now' }

type Field = keyof typeof BACKDATING

/** The one instant that a time names. `now` is the database's; `defaultZone` is recorded for a bare `publishAt`. */
export function resolveTime(
  input: TimeInput,
  { now, defaultZone, field = 'publishAt' }: { now: Date; defaultZone: string; field?: Field },
): ResolvedTime {
  const at = instantOf(input, field)
  requireSupportedYear(at)
  const timeZone = input.timeZone ?? defaultZone
  const backdated = at < now
  if (backdated && !input.backdate) {
    throw new Refusal(
      'TIME_IN_PAST',
      `${formatWithZone(at, timeZone)} has passed. Choose a later time, or backdate to ${BACKDATING[field]}.`,
    )
  }
  return { at, timeZone, backdated }
}

function instantOf({ publishAt, wallTime, timeZone }: TimeInput, field: Field): Date {
  if (publishAt !== undefined && wallTime !== undefined) throw invalid(`Give ${field} or wallTime, not both.`)
  if (publishAt !== undefined) return fromInstant(publishAt, field)
  if (wallTime === undefined) throw invalid(`Give a time: ${field}, or wallTime with timeZone.`)
  if (timeZone === undefined) throw invalid('timeZone: A wallTime needs its zone, such as "Europe/Paris".')
  return fromWallTime(wallTime, timeZone, field)
}

function fromInstant(text: string, field: Field): Date {
  const { reading, offset } = read(field, text, '2027-06-03T16:30:00Z')
  if (!offset) throw invalid(`${field}: End it with Z or an offset such as +02:00, or give wallTime with timeZone.`)
  const fullOffset = offset.replace(
    /^([+-]\d\d):?(\d\d)?$/,
    (_, hours: string, minutes = '00') => `${hours}:${minutes}`,
  )
  const at = Date.parse(reading + fullOffset)
  if (Number.isNaN(at)) throw invalid(`${field}: ${offset} is not an offset. Use Z, or one such as +02:00.`)
  return new Date(at)
}

function fromWallTime(text: string, zone: string, field: Field): Date {
  const { reading, offset } = read('wallTime', text, '2027-06-03T16:30')
  if (offset) throw invalid(`wallTime: Leave out the offset, which timeZone decides, or send this as ${field}.`)
  // Long before the supported years Intl's reading of a date is no longer the ISO one.
  if (reading < '0999') throw unsupportedYear()
  const [first, second] = instantsAt(reading, zone)
  if (first && !second) return first
  const [shown, place] = [formatInstant(`${reading}Z`, 'UTC'), zoneLabel(zone)]
  if (!first || !second) {
    throw new Refusal(
      'TIME_NONEXISTENT',
      `${shown} does not exist in ${place}: the clocks go forward and skip it. Choose an earlier or a later time.`,
    )
  }
  throw new Refusal(
    'TIME_AMBIGUOUS',
    `${shown} happens twice in ${place}, because the clocks go back. ` +
      `Choose the first (${formatOffset(first, zone)}) or the second (${formatOffset(second, zone)}).`,
    { candidates: [first.toISOString(), second.toISOString()] },
  )
}

interface Read {
  /** The date and time without the offset, cut to the millisecond as `Date` cuts it wherever else the text is sent. */
  reading: string
  offset: string | undefined
}

function read(field: string, text: string, example: string): Read {
  const [, minute, seconds = ':00', fraction = '', offset] = ISO.exec(text) ?? []
  if (!minute) throw invalid(`${field}: Write it like ${example}.`)
  const reading = `${minute}${seconds}.${fraction.padEnd(3, '0').slice(0, 3)}`
  // Date rolls February 30 over into March, so a date is real only if it reads back the same.
  if (new Date(`${reading}Z`).toJSON() !== `${reading}Z`) {
    throw invalid(`${field}: ${minute}${seconds} is not a real date and time. Check the month, the day and the hour.`)
  }
  return { reading, offset }
}

function requireSupportedYear(at: Date): void {
  if (at.getTime() < EARLIEST || at.getTime() >= END) throw unsupportedYear()
}

function unsupportedYear(): Refusal {
  return invalid('Choose a time whose year, in UTC, is from 1000 to 9999.')
}

function invalid(message: string): Refusal {
  return new Refusal('VALIDATION', message)
}

export function requireFutureExpiry(expiresAt: Date, now: Date): void {
  if (expiresAt <= now) throw new Refusal('TIME_IN_PAST', 'expiresAt: That time has passed. Choose a later one.')
}
