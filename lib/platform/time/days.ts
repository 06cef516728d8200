import { z } from 'zod'
import { DAY_MS, instantsAt, offsetAround } from './wall-time'

export const daySchema = z.iso
  .date({ abort: true, error: 'Use a day that exists, written as 2027-06-03.' })
  .refine((day) => day >= '1900' && day < '3000', 'Use a year from 1900 to 2999.')

/** Calendar arithmetic on `2027-06-03`, which no zone or clock change can disturb. */
export function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().replace(/T.*/, '')
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS
}

export function daysFrom(first: string, length: number): string[] {
  return Array.from({ length }, (_, index) => addDays(first, index))
}

/** The Monday on or before a day. */
export function mondayOf(day: string): string {
  return addDays(day, -((new Date(day).getUTCDay() + 6) % 7))
}

/** A day's first instant. Where a clock change skips midnight, as in Santiago, that is the change itself. */
export function startOfDay(day: string, zone: string): Date {
  const [midnight] = instantsAt(`${day}T00:00`, zone)
  if (midnight) return midnight
  const offsetBefore = offsetAround(Date.parse(addDays(day, -2)), zone)
  return new Date(Date.parse(day) - offsetBefore)
}
