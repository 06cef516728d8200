import { normalizeDateText } from './cell-text'
import { monthNamed } from './names'

const DAY = String.raw`(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?!\d)`
const MONTH = String.raw`(?<month>\p{L}{3,})\.?`
const TO = String.raw` ?(?:[-/&+]|\.{2,3}|to|and|or|bis|au) ?`

/**
 * The ways to write two days. In the first two patterns, the second day stands where a two-digit year could, and
 * `Jun-22-28` and `22-Jun-28` remain dates.
 */
const RANGES = [
  String.raw`${MONTH} ?${DAY}(?:${TO}|, ?| )${DAY}(?![:h]|\.\d| ?[ap]\.?m)`,
  String.raw`${DAY}(?:\.? | of |\.)${MONTH}${TO}${DAY}(?!:)`,
  String.raw`${DAY}\.?${TO}${DAY}\.? ?${MONTH}`,
  // After the dash, 10.07 is as much a day as a time.
  String.raw`\d\d?\. ?\d\d?\. ?\d{2,4} ?- ?${DAY}\.(?:0?[1-9]|1[0-2])(?:\.\d*)?$`,
  String.raw`\d[\d./-]{5,9}${TO}\d+[./-]\d+[/-]\d+$`,
].map((shape) => new RegExp(String.raw`^(?:\p{L}+[., ]+)??${shape}`, 'iu'))

/** `6-22–28` differs from a date only in its longer dash, which `normalizeDateText` removes. */
const LONGER_DASH = /^\s*(\p{L}+|\d\d?)-\d\d? ?[–—] ?\d\d?\s*$/u

/** Whether a text names two days, such as `Jun 22–28`. */
export function isRange(text: string): boolean {
  const tidied = normalizeDateText(text)
  return (
    LONGER_DASH.test(text) ||
    RANGES.some((shape) => {
      const found = shape.exec(tidied)
      return found && (!found.groups?.month || monthNamed(found.groups.month))
    })
  )
}
