import type { ReadOptions, ReadResult } from '@/lib/transfer/import/entry'

export const CALENDAR_SETTING: ReadOptions = {
  collection: 'posts',
  timeZone: 'Europe/Paris',
  locales: ['en'],
  now: new Date('2027-01-01T00:00:00Z'),
}

/** Each row in a line: its number, its title, what it is to become, and its instant or why it has none. */
export function linesOf({ entries }: ReadResult): string[] {
  return entries.map((entry) => {
    const start = `${entry.row} ${entry.title}`
    if (!('intent' in entry)) return `${start} ${entry.kind}: ${entry.reason}`
    const { to, time } = entry.intent
    return `${start} ${to} ${time?.at.toISOString().replace(':00.000Z', 'Z') ?? 'undated'}`
  })
}
