import { momentOf, type Stamp } from '@/lib/transfer/import/dates/moment'
import { readDay } from '@/lib/transfer/import/dates/read-day'
import { readStamp } from '@/lib/transfer/import/dates/read-stamp'
import { readTime } from '@/lib/transfer/import/dates/read-time'
import { readZone, type Zone } from '@/lib/transfer/import/dates/read-zone'
import { tidy, unreadable } from '@/lib/transfer/import/dates/words'
import type { Moment, Setting } from '@/lib/transfer/import/entry'
import type { Cells } from './cells'
import { noteOf } from './headers'
import type { Settled } from './settle-order'

const DEFAULT_TIME = '09:00'

/** Tells `Time (ET)` and `Date (Europe/Paris)` from `Date (dd/mm/yyyy)` and `Time (24h)`. */
const ZONE_NOTE =
  /^(?:[A-Z]{1,3}T$|(?:UTC|GMT|utc|gmt)\b|(?:Eastern|Central|Mountain|Pacific)\b|[A-Z][a-z]{3,}\/[A-Z]\w+$(?<!\/(?:Time|Year)))/

/** The instant that a row's date, time and zone name together. Undefined if it has no date. */
export function rowMoment(
  cells: Cells,
  { role, orderOf }: { role: 'date' | 'localDate'; orderOf: Settled['orderOf'] },
  setting: Setting,
): Moment | undefined {
  const dated = cells.read(role, (text) => {
    // Such a number counts from 1900 or from 1904, and the cell does not say which.
    if (/^\d{5}([.,]\d+)?$/.test(text))
      throw unreadable(text, 'is a number. Format the column as dates, and save it again.')
    return readStamp(text, orderOf(text))
  })
  if (!dated) return undefined
  let stamp = cells.read('time', (text) => (text ? withTime(dated, text, orderOf) : dated))

  for (const headed of [role, 'time'] as const) {
    const note = noteOf(cells.header(headed) ?? '')
    if (stamp.offset || stamp.timeZone || !ZONE_NOTE.test(note)) continue
    stamp = { ...stamp, ...cells.read(headed, () => readZone(note, stamp)) }
  }
  const zoned = cells.read('timeZone', (text) => {
    if (!text) return stamp
    const zone = readZone(text, stamp)
    return withZone(stamp, zone.offset === 'Z' ? { ...zone, timeZone: 'UTC' } : zone, text)
  })
  return cells.read(role, () =>
    momentOf(zoned, { time: setting.defaultTime ?? DEFAULT_TIME, timeZone: setting.timeZone }),
  )
}

function withTime(stamp: Stamp, text: string, orderOf: Settled['orderOf']): Stamp {
  const { day, time, ...zone } = readDay(tidy(text)) ? { ...readStamp(text, orderOf(text)) } : clockOf(text, stamp)
  // Programs that have no type for a time alone put it on their first day: in 1899, 1900, 1904 or 1970.
  if (!time || (day && day !== stamp.day && day > '1971'))
    throw unreadable(text, `is not a time on ${stamp.day}. Write it like 14:30.`)
  // A spreadsheet writes 0:00 after a date that has no time.
  if (stamp.time && stamp.time !== time && (stamp.time !== '00:00' || stamp.offset)) {
    throw unreadable(text, `differs from the time in the date, ${stamp.time}. Keep one of them.`)
  }
  return withZone({ ...stamp, time }, zone, text)
}

function clockOf(text: string, { day }: Stamp): Partial<Stamp> {
  // 0.25 is how a spreadsheet stores 06:00.
  const clock = /^0\.\d+$/.test(text) ? null : readTime(tidy(text))
  if (!clock || /^[^\p{L}(+-]|^- /u.test(clock.zone))
    throw unreadable(text, 'is not a time. Write it like 14:30 or 2:30 PM.')
  const { time, zone } = clock
  return { time, ...(zone && readZone(zone, { day, time })) }
}

/** An offset beside a zone's name is no conflict: one fixes the instant, and the other says where it is shown. */
function withZone(stamp: Stamp, zone: Zone, text: string): Stamp {
  const plain = (name: string): string => name.replace(/^[+-]00:00$/, 'Z')
  for (const key of ['offset', 'timeZone'] as const) {
    const [had, has] = [stamp[key], zone[key]]
    if (had && has && plain(had) !== plain(has)) {
      throw unreadable(text, `differs from the zone that the row already has, ${had}. Keep one of them.`)
    }
  }
  return { ...stamp, ...zone }
}
