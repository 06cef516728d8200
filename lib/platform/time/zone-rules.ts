import { DAY_MS, MINUTE_MS, offsetOf } from './wall-time'

/** From the start of last year to the end of the year after next. */
const WEEKS = 4 * 52

/**
 * A short text that two runtimes share if they set a zone's clocks alike in the years around this one. Governments
 * change the rules, and a browser often learns of it before Node.js does.
 */
export function zoneRulesDigest(zone: string): string {
  const first = Date.UTC(new Date().getUTCFullYear() - 1, 0)
  const offsets = Array.from({ length: WEEKS }, (_, week) => offsetOf(first + week * 7 * DAY_MS, zone) / MINUTE_MS)
  return offsets.flatMap((offset, week) => (offset === offsets[week - 1] ? [] : `${week}_${offset}`)).join('.')
}
