const WITH_SEPARATORS = /^(\d{1,2})(?:[:.h](\d\d)(?:[:.](\d\d))?)?$/
const RUN_TOGETHER = /^(\d{1,2})(\d\d)$/
const WORDS = new Map([
  ['noon', '12:00:00'],
  ['midnight', '00:00:00'],
])

/** Reads `9`, `930`, `9:30pm` or `21:30:15` as `21:30:15`. Without AM or PM the clock has 24 hours. */
export function readTypedTime(typed: string): string | null {
  const text = typed.normalize('NFKC').trim().toLowerCase()
  const [, digits = '', half] = /^([\d:.h]+)\s*(?:([ap])\.?(?:m\.?)?)?$/.exec(text) ?? []
  const [, hours, minutes = '00', seconds = '00'] = WITH_SEPARATORS.exec(digits) ?? RUN_TOGETHER.exec(digits) ?? []
  if (hours === undefined) return WORDS.get(text) ?? null

  const written = Number(hours)
  const inRange = half ? written >= 1 && written <= 12 : written <= 23
  if (!inRange || Number(minutes) > 59 || Number(seconds) > 59) return null
  const hour = half ? (written % 12) + (half === 'p' ? 12 : 0) : written
  return `${String(hour).padStart(2, '0')}:${minutes}:${seconds}`
}
