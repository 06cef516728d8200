import { twoDigits } from './cell-text'

interface Clock {
  /** `14:30`, with seconds and a fraction only if they are not zero. */
  time: string
  /** The text after the time, for `readZone`. */
  zone: string
}

const TIME = new RegExp(
  String.raw`^(?<hour>\d\d?)(?:(?<mark>[:.h]| h )(?<minute>\d\d)(?:[:.](?<second>\d\d)(?:[.,](?<fraction>\d+))?)?)?(?!\d)` +
    String.raw`(?: ?(?:(?<half>[ap])(?:\.? ?m\.?)?|(?<unit>h|hrs?|uhr|uur))(?!\p{L}))?(?<zone>.*)`,
  'iu',
)

/** Reads the time of day at the start of a text from `normalizeDateText`, or gives null. */
export function readTime(text: string): Clock | null {
  const spelled = text.replace(/^(12 )?noon\b/i, '12:00').replace(/^(\d\d)(\d\d)(\d\d)(?=$|[Z+-])/i, '$1:$2:$3')
  const { hour, mark, minute = '00', second, fraction = '', half, unit, zone = '' } = TIME.exec(spelled)?.groups ?? {}
  if (!hour || !(mark ?? half ?? unit)) return null
  // 9:00-10:00 is an hour's slot, and not a time in Hawaii.
  if (zone.startsWith('-') && !second) return null
  const hours = hoursOf(Number(hour), half?.toLowerCase())
  if (hours === null || Number(minute) > 59 || Number(second) > 59) return null
  const thousandths = Number(fraction.slice(0, 3)) ? `.${fraction.slice(0, 3)}` : ''
  const seconds = thousandths || Number(second) ? `:${second}${thousandths}` : ''
  return { time: `${twoDigits(hours)}:${minute}${seconds}`, zone: zone.trim() }
}

function hoursOf(hour: number, half: string | undefined): number | null {
  if (hour > 23 || (half === 'a' && hour > 12) || (half === 'p' && hour === 0)) return null
  return half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour
}
