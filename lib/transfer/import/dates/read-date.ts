import type { DateOrder } from '@/lib/transfer/import/options'
import { cellRefusal, normalizeDateText, twoDigits } from './cell-text'
import { isRange } from './is-range'
import type { WrittenDate } from './moment'
import { isWeekday } from './names'
import { lacksYear, readDay, type Day } from './read-day'
import { readTime } from './read-time'
import { readZone } from './read-zone'

const HOW = 'Write it like 2027-04-25 or 2027-04-25 14:30.'

const ZEROS = /^0+[-/.]0+[-/.]0+(?:[T ][0:.]+)? ?(?:Z|UTC|[+-][0:]+)?$/i
const BEFORE_TIME = /^\.?(?:T|,? (?:(?:at|um|om|à|a las?|às|alle|kl\.?|[-@]) )?|,)/i

/** RFC 2822 fixes the offsets of these names, whatever the season. */
const MAIL_DATE = /^(\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d:\d\d) ([ECMP])([SD])T$/

/**
 * Reads a date as people and programs write it. A blank, or MySQL's zeros, gives null. Whatever cannot be read in
 * exactly one way is a `Refusal`.
 */
export function readDate(text: string, order?: DateOrder): WrittenDate | null {
  const normalized = normalizeDateText(text).replace(
    MAIL_DATE,
    (_, start: string, region: string, season: string) =>
      `${start} -${twoDigits('ECMP'.indexOf(region) + (season === 'S' ? 5 : 4))}00`,
  )
  if (!normalized || ZEROS.test(normalized)) return null
  if (isRange(text)) throw cellRefusal(text, `looks like more than one day. Give one, with its whole year. ${HOW}`)
  const found = readDay(normalized)
  if (!found) throw cellRefusal(text, `${lacksYear(normalized) ? 'has no year' : 'is not a date'}. ${HOW}`)

  const day = chooseDay(text, found, order)
  const rest = found.rest.replace(BEFORE_TIME, '')
  if (!rest || rest === '.' || isWeekday(rest.replace(/[()]/g, ''))) return { day }
  if (/^(\+|Z$|UTC|GMT)/i.test(rest)) return { day, ...readZone(rest, { day }) }

  // After a T, a dash can only start an offset.
  const clock = readTime(/^T/i.test(found.rest) ? rest.replace('-', ' -') : rest)
  if (!clock || /^[^\p{L}(+-]/u.test(clock.zone)) throw cellRefusal(text, `has no time of day that can be read. ${HOW}`)
  const date = { day, time: clock.time }
  return clock.zone ? { ...date, ...readZone(clock.zone, date) } : date
}

/** `3 April 2027`, for a sentence that sets two readings side by side. */
export function dayInWords(day: string): string {
  return IN_WORDS.format(new Date(day))
}

const IN_WORDS = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' })

function chooseDay(text: string, found: Day, order: DateOrder | undefined): string {
  const { dmy, mdy } = found
  const either = dmy ?? mdy
  if (!either) throw cellRefusal(text, `is not a real date. Check the day and the month. ${HOW}`)
  if (order) {
    const day = found[order]
    if (day) return day
    throw cellRefusal(text, `is not a real date with the ${order === 'dmy' ? 'day' : 'month'} first. ${HOW}`)
  }
  if (!dmy || !mdy || dmy === mdy) return either
  throw cellRefusal(
    text,
    `could be ${dayInWords(dmy)} or ${dayInWords(mdy)}. Write it like ${dmy}, or give dateOrder as dmy or mdy.`,
  )
}
