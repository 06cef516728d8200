import { cellRefusal, normalizeDateText } from '@/lib/transfer/import/dates/cell-text'
import { momentOf, type WrittenDate } from '@/lib/transfer/import/dates/moment'
import { readDate } from '@/lib/transfer/import/dates/read-date'
import { readDay } from '@/lib/transfer/import/dates/read-day'
import { readTime } from '@/lib/transfer/import/dates/read-time'
import { readZone, type Zone } from '@/lib/transfer/import/dates/read-zone'
import type { Moment, ReadOptions } from '@/lib/transfer/import/entry'
import type { Cells } from './cells'
import type { DetectedOrder } from './date-order'
import { noteOf } from './headers'

const DEFAULT_TIME = '09:00'

/** Tells `Time (ET)` and `Date (Europe/Paris)` from `Date (dd/mm/yyyy)` and `Time (24h)`. */
const ZONE_NOTE =
  /^(?:[A-Z]{1,3}T$|(?:UTC|GMT|utc|gmt)\b|(?:Eastern|Central|Mountain|Pacific)\b|[A-Z][a-z]{3,}\/[A-Z]\w+$(?<!\/(?:Time|Year)))/

/** The instant that a row's date, time and zone name together. Undefined if it has no date. */
export function rowMoment(
  cells: Cells,
  { role, orderOf }: { role: 'date' | 'localDate'; orderOf: DetectedOrder['orderOf'] },
  options: ReadOptions,
): Moment | undefined {
  const dated = cells.read(role, (text) => {
    // A serial date counts from 1900 or from 1904, and the cell does not say which.
    if (/^\d{5}([.,]\d+)?$/.test(text))
      throw cellRefusal(text, 'is a number. Format the column as dates, and save it again.')
    return readDate(text, orderOf(text))
  })
  if (!dated) return undefined
  let date = cells.read('time', (text) => (text ? withTime(dated, text, orderOf) : dated))

  for (const headed of [role, 'time'] as const) {
    const note = noteOf(cells.header(headed) ?? '')
    if (date.offset || date.timeZone || !ZONE_NOTE.test(note)) continue
    date = { ...date, ...cells.read(headed, () => readZone(note, date)) }
  }
  const zoned = cells.read('timeZone', (text) => {
    if (!text) return date
    const zone = readZone(text, date)
    return withZone(date, zone.offset === 'Z' ? { ...zone, timeZone: 'UTC' } : zone, text)
  })
  return cells.read(role, () =>
    momentOf(zoned, { time: options.defaultTime ?? DEFAULT_TIME, timeZone: options.timeZone }),
  )
}

function withTime(date: WrittenDate, text: string, orderOf: DetectedOrder['orderOf']): WrittenDate {
  const { day, time, ...zone } = readDay(normalizeDateText(text))
    ? { ...readDate(text, orderOf(text)) }
    : clockOf(text, date)
  // Programs that have no type for a time alone put it on their first day: in 1899, 1900, 1904 or 1970.
  if (!time || (day && day !== date.day && day > '1971'))
    throw cellRefusal(text, `is not a time on ${date.day}. Write it like 14:30.`)
  // A spreadsheet writes 0:00 after a date that has no time.
  if (date.time && date.time !== time && (date.time !== '00:00' || date.offset)) {
    throw cellRefusal(text, `differs from the time in the date, ${date.time}. Keep one of them.`)
  }
  return withZone(Object.assign({}, date, { time }), zone, text)
}

function clockOf(text: string, { day }: WrittenDate): Partial<WrittenDate> {
  // 0.25 is how a spreadsheet stores 06:00.
  const clock = /^0\.\d+$/.test(text) ? null : readTime(normalizeDateText(text))
  if (!clock || /^[^\p{L}(+-]|^- /u.test(clock.zone))
    throw cellRefusal(text, 'is not a time. Write it like 14:30 or 2:30 PM.')
  const { time, zone } = clock
  return { time, ...(zone && readZone(zone, { day, time })) }
}

/**
 * Adds a zone to a date. An offset and a zone's name do not conflict: the offset fixes the instant, and the zone says
 * how to show it.
 */
function withZone(date: WrittenDate, zone: Zone, text: string): WrittenDate {
  const plain = (name: string): string => name.replace(/^[+-]00:00$/, 'Z')
  for (const key of ['offset', 'timeZone'] as const) {
    const [had, has] = [date[key], zone[key]]
    if (had && has && plain(had) !== plain(has)) {
      throw cellRefusal(text, `differs from the zone that the row already has, ${had}. Keep one of them.`)
    }
  }
  return Object.assign({}, date, zone)
}
