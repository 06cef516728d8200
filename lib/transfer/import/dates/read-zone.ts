import { LRUCache } from 'lru-cache'
import { offsetOf } from '@/lib/platform/time/wall-time'
import { currentZoneName, isTimeZone, zoneLabel } from '@/lib/platform/time/zones'
import { cellRefusal, normalizeDateText, twoDigits } from './cell-text'
import type { WrittenDate } from './moment'

export type Zone = Pick<WrittenDate, 'offset' | 'timeZone'>

const REGIONS = new Map([
  ['ET', 'America/New_York'],
  ['CT', 'America/Chicago'],
  ['MT', 'America/Denver'],
  ['PT', 'America/Los_Angeles'],
  ['EASTERN', 'America/New_York'],
  ['CENTRAL', 'America/Chicago'],
  ['MOUNTAIN', 'America/Denver'],
  ['PACIFIC', 'America/Los_Angeles'],
])

/**
 * People write these abbreviations all year, so each counts only while its zone is at that offset. CST is left out, as
 * it is also China's.
 */
const ABBREVIATIONS = new Map<string, [zone: string, hours: number]>([
  ['EST', ['America/New_York', -5]],
  ['EDT', ['America/New_York', -4]],
  ['CDT', ['America/Chicago', -5]],
  ['MST', ['America/Denver', -7]],
  ['MDT', ['America/Denver', -6]],
  ['PST', ['America/Los_Angeles', -8]],
  ['PDT', ['America/Los_Angeles', -7]],
  ['CET', ['Europe/Paris', 1]],
  ['CEST', ['Europe/Paris', 2]],
  ['EET', ['Europe/Athens', 2]],
  ['EEST', ['Europe/Athens', 3]],
  ['WET', ['Europe/Lisbon', 0]],
  ['WEST', ['Europe/Lisbon', 1]],
  ['JST', ['Asia/Tokyo', 9]],
])

/** An offset, and the name that JavaScript and Go print after one, which adds nothing. */
const OFFSET = /^(?:(?:UTC|GMT) ?([+-]) ?(\d\d?)|([+-])(\d\d))(?::?([0-5]\d))?(?: \(.*\)| [A-Z]{3,5})?$/

/** Zones' canonical names, cached because asking Intl costs more than the rest of a row. */
const names = new LRUCache<string, string>({
  max: 1000,
  memoMethod: (name) =>
    isTimeZone(name)
      ? currentZoneName(new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone)
      : '',
})

/** The zone or offset that a text names for a date. Anything that could be an hour off is a `Refusal`. */
export function readZone(text: string, { day, time = '12:00' }: WrittenDate): Zone {
  const name = normalizeDateText(text)
    .toUpperCase()
    .replace(/^\((.*)\)$/, '$1')
  if (/^(Z|UTC?|GMT)$/.test(name)) return { offset: 'Z' }

  const [, sign, hours, bareSign, bareHours, minutes = '00'] = OFFSET.exec(name) ?? []
  if (Number(hours ?? bareHours) <= 14)
    return { offset: `${sign ?? bareSign}${twoDigits(hours ?? bareHours ?? '')}:${minutes}` }

  const abbreviation = ABBREVIATIONS.get(name)
  if (abbreviation) {
    const [timeZone, ahead] = abbreviation
    const offset = `${ahead < 0 ? '-' : '+'}${twoDigits(Math.abs(ahead))}:00`
    if (offsetOf(`${day}T${time}${offset}`, timeZone) === ahead * 3_600_000) return { offset, timeZone }
    throw cellRefusal(
      text,
      `could be an hour off: ${zoneLabel(timeZone)} is not on ${name} on ${day}. Write ${timeZone}, or ${offset}.`,
    )
  }

  const timeZone =
    REGIONS.get(name.replace(/ TIME$/, '')) ?? names.memo(name.replace(/ ?\/ ?/g, '/').replaceAll(' ', '_'))
  if (timeZone) return { timeZone }
  throw cellRefusal(
    text,
    'does not name one time zone. Write a name such as Europe/London, or an offset such as UTC+1.',
  )
}
