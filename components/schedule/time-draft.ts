import { isRefusal } from '@/lib/platform/refusal'
import { addDays, mondayOf } from '@/lib/platform/time/days'
import { formatTime } from '@/lib/platform/time/format'
import { resolveTime } from '@/lib/platform/time/time-input'
import { MINUTE_MS, dayOf, wallTimeOf, type InstantLike } from '@/lib/platform/time/wall-time'
import { readTypedTime } from './typed-time'

/** What the picker's fields hold. */
export interface TimeDraft {
  day: string
  time: string
  zone: string
  /**
   * The instant that the fields were last filled from. While they still show it, it is the one meant: its milliseconds,
   * and which of two repeated times it is, are more than the fields can say.
   */
  exact: string | null
}

export interface DraftReading {
  /** Null until the fields name exactly one instant. */
  at: string | null
  problem?: { field: 'day' | 'time'; message: string }
  /** The two instants of a repeated time, whether or not one has been chosen. */
  candidates?: [string, string]
}

export function draftAt(instant: InstantLike, zone: string): TimeDraft {
  return { day: dayOf(instant, zone), time: formatTime(instant, zone), zone, exact: new Date(instant).toISOString() }
}

export function shifted(draft: TimeDraft, days = 0): TimeDraft {
  return days === 0 ? draft : { ...draft, day: addDays(draft.day, days), exact: null }
}

export function isDay(text: string): boolean {
  return /^[1-9]\d{3}-\d\d-\d\d$/.test(text)
}

/** Resolves the fields by the server's own rule. Whether the instant has passed is asked apart, as the clock moves. */
export function readDraft({ day, time, zone, exact }: TimeDraft): DraftReading {
  if (!isDay(day)) return { at: null, problem: { field: 'day', message: 'Enter a date, or pick one in the calendar.' } }
  const clock = readTypedTime(time)
  if (!clock) return { at: null, problem: { field: 'time', message: 'Enter a time such as 9, 9:30pm or 21:30:15.' } }

  const wallTime = `${day}T${clock}`
  const kept = exact && `${wallTimeOf(exact, zone)}:00`.startsWith(wallTime) ? exact : null
  try {
    const { at } = resolveTime({ wallTime, timeZone: zone, backdate: true }, { now: new Date(0), defaultZone: zone })
    return { at: kept ?? at.toISOString() }
  } catch (error) {
    if (!isRefusal(error)) throw error
    if (error.details.candidates) return { at: kept, candidates: error.details.candidates }
    return { at: null, problem: { field: 'time', message: error.sentence } }
  }
}

function inMinutes(now: number, minutes: number, zone: string): TimeDraft {
  return draftAt((Math.ceil(now / MINUTE_MS) + minutes) * MINUTE_MS, zone)
}

function morningOf(day: string, zone: string): TimeDraft {
  return { day, time: '9:00 AM', zone, exact: null }
}

export function tomorrowMorning(now: number, zone: string): TimeDraft {
  return morningOf(addDays(dayOf(now, zone), 1), zone)
}

export const PRESETS: { label: string; draft: (now: number, zone: string) => TimeDraft }[] = [
  { label: 'In 5 min', draft: (now, zone) => inMinutes(now, 5, zone) },
  { label: 'In 1 hour', draft: (now, zone) => inMinutes(now, 60, zone) },
  { label: 'Tomorrow', draft: tomorrowMorning },
  { label: 'Next Monday', draft: (now, zone) => morningOf(addDays(mondayOf(dayOf(now, zone)), 7), zone) },
]
