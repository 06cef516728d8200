import { z } from 'zod'

/** Leaves out offsets such as +05:00, which newer runtimes accept, and ICU's own SystemV zones. */
const NAME_SHAPE = /^(?!systemv\/)[a-z][\w+/-]{1,63}$/i

/** ICU knows more three-letter names than IANA does, and reads BST as Bangladesh. */
const THREE_LETTER_NAMES = new Set('CET EET EST GMT HST MET MST PRC ROC ROK UCT UTC WET'.split(' '))

/** V8 still reports these zones by names that IANA has replaced. */
const RENAMED = new Map([
  ['Africa/Asmera', 'Africa/Asmara'],
  ['America/Godthab', 'America/Nuuk'],
  ['Asia/Calcutta', 'Asia/Kolkata'],
  ['Asia/Katmandu', 'Asia/Kathmandu'],
  ['Asia/Rangoon', 'Asia/Yangon'],
  ['Asia/Saigon', 'Asia/Ho_Chi_Minh'],
  ['Atlantic/Faeroe', 'Atlantic/Faroe'],
  ['Europe/Kiev', 'Europe/Kyiv'],
  ['Pacific/Enderbury', 'Pacific/Kanton'],
  ['Pacific/Ponape', 'Pacific/Pohnpei'],
  ['Pacific/Truk', 'Pacific/Chuuk'],
])

export function isTimeZone(name: string): boolean {
  if (!NAME_SHAPE.test(name)) return false
  if (name.length === 3 && !THREE_LETTER_NAMES.has(name.toUpperCase())) return false
  try {
    new Intl.DateTimeFormat('en-US', { timeZone: name })
    return true
  } catch {
    return false
  }
}

/** A zone's name, kept as given: resolving it would turn Asia/Kolkata into Asia/Calcutta. */
export const timeZoneSchema = z.string().refine(isTimeZone, 'Use an IANA time zone name, such as "Europe/Paris".')

export function currentZoneName(zone: string): string {
  return RENAMED.get(zone) ?? zone
}

/** Whether two names mean one zone, ignoring letter case and renamings. */
export function isSameZone(a: string, b: string): boolean {
  return currentZoneName(a).toLowerCase() === currentZoneName(b).toLowerCase()
}

/** The zones that a picker offers: UTC, then the rest by name. */
export function listTimeZones(): string[] {
  const places = Intl.supportedValuesOf('timeZone').filter((zone) => zone !== 'UTC')
  return ['UTC', ...places.map(currentZoneName).sort()]
}

/** A zone's name in a sentence: `America/New York`. */
export function zoneLabel(zone: string): string {
  return zone.replaceAll('_', ' ')
}
