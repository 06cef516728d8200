import type { DateOrder } from '@/lib/transfer/import/options'
import { twoDigits } from './cell-text'
import { isWeekday, monthNamed } from './names'

/** The date at the start of a text, as `2027-04-25` in each order. Null where that is not a real date. */
export interface Day extends Record<DateOrder, string | null> {
  /** The separator between a day and a month that could be either way round. */
  separator?: string
  rest: string
}

const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|o)?`
const MONTH = String.raw`(?<month>\p{L}{3,})`
/** A year, and not the hour of `Apr 25 14:30` or `Apr 25, 10 am`. */
const YEAR = String.raw`'?(?<year>\d{4}(?!\d)|\d\d(?![\d:h]|\.\d| ?[ap]\.?m))`
const GAP = '[ ,./-]{0,3}(?:(?:of|del?) )?'

const SHAPES = [
  String.raw`(?<year>\d{4}) ?[-/.年년] ?(?<month>\d\d?) ?[-/.月월] ?(?<day>\d\d?)(?!\d)[日일]?`,
  String.raw`(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)(?!\d)`,
  String.raw`(?<day>\d\d?)(?<separator>[-/. ]) ?(?<month>\d\d?)\k<separator> ?${YEAR}`,
  `${DAY}${GAP}${MONTH}${GAP}${YEAR}`,
  String.raw`${MONTH}${GAP}${DAY}(?!\d)${GAP}${YEAR}`,
  String.raw`(?<year>\d{4})${GAP}${MONTH}${GAP}${DAY}(?!\d)`,
].map((shape) => new RegExp(`^${shape}`, 'iu'))

const YEARLESS = [String.raw`\d\d?[-/.]\d\d?\.?`, `${DAY}${GAP}${MONTH}`, `${MONTH}${GAP}${DAY}`].map(
  (shape) => new RegExp(`^${shape}(?:$|[ ,])`, 'iu'),
)

/** Reads the date at the start of a text from `normalizeDateText`. */
export function readDay(text: string): Day | null {
  // `mar` is March, and also Tuesday in French and Spanish.
  return match(text) ?? match(withoutWeekday(text))
}

export function lacksYear(text: string): boolean {
  return YEARLESS.some((shape) => {
    const found = shape.exec(withoutWeekday(text)) ?? shape.exec(text)
    return found && (!found.groups?.month || monthNamed(found.groups.month))
  })
}

function withoutWeekday(text: string): string {
  const [start = '', word = ''] = /^([\p{L}-]+)[., ]+(?:(?:the|den) )?/u.exec(text) ?? []
  return start && isWeekday(word) ? text.slice(start.length) : text
}

function match(text: string): Day | null {
  for (const shape of SHAPES) {
    const found = shape.exec(text)
    if (!found) continue
    const { year = '', month: name = '', day, separator } = found.groups ?? {}
    const month = /\d/.test(name) ? Number(name) : monthNamed(name)
    if (month === undefined) continue
    const dmy = realDay(year, month, Number(day))
    const mdy = separator ? realDay(year, Number(day), month) : dmy
    return { dmy, mdy, separator, rest: text.slice(found[0].length) }
  }
  return null
}

function realDay(digits: string, month: number, day: number): string | null {
  // Two-digit years turn at 69, as in POSIX. Excel's turn at 30 would send the next decade into the past.
  const year = digits.length === 4 ? Number(digits) : Number(digits) + (Number(digits) < 69 ? 2000 : 1900)
  const date = new Date(Date.UTC(year, month - 1, day))
  if (year < 1000 || date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) return null
  return `${year}-${twoDigits(month)}-${twoDigits(day)}`
}
