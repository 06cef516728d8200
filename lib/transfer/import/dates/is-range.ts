import { monthNamed } from './names'
import { tidy } from './words'

const DAY = String.raw`(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?!\d)`
const MONTH = String.raw`(?<month>\p{L}{3,})\.?`
const TO = String.raw` ?(?:[-/&+]|\.{2,3}|to|and|or|bis|au) ?`

/** In the first two, the second day stands where a year of two digits could. `Jun-22-28` and `22-Jun-28` are dates. */
const RANGES = [
  String.raw`${MONTH} ?${DAY}(?:${TO}|, ?| )${DAY}(?![:h]|\.\d| ?[ap]\.?m)`,
  String.raw`${DAY}(?:\.? | of |\.)${MONTH}${TO}${DAY}(?!:)`,
  String.raw`${DAY}\.?${TO}${DAY}\.? ?${MONTH}`,
  // After the dash, 10.07 is as much a day as a time.
  String.raw`\d\d?\. ?\d\d?\. ?\d{2,4} ?- ?${DAY}\.(?:0?[1-9]|1[0-2])(?:\.\d*)?$`,
  String.raw`\d[\d./-]{5,9}${TO}\d+[./-]\d+[/-]\d+$`,
].map((shape) => new RegExp(String.raw`^(?:\p{L}+[., ]+)??${shape}`, 'iu'))

/** `6-22–28` differs from a date only in its longer dash, which `tidy` evens out. */
const LONGER_DASH = /^\s*(\p{L}+|\d\d?)-\d\d? ?[–—] ?\d\d?\s*$/u

/** Whether a text names two days, such as `Jun 22–28`. */
export function isRange(text: string): boolean {
  const tidied = tidy(text)
  return (
    LONGER_DASH.test(text) ||
    RANGES.some((shape) => {
      const found = shape.exec(tidied)
      return found && (!found.groups?.month || monthNamed(found.groups.month))
    })
  )
}
