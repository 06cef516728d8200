import { clockReading, MINUTE_MS, offsetOf, type InstantLike } from './wall-time'
import { zoneLabel } from './zones'

const MONTH = new Intl.DateTimeFormat('en-US', { timeZone: 'UTC', month: 'short' })
const WEEKDAY = new Intl.DateTimeFormat('en-US', { timeZone: 'UTC', weekday: 'short' })

const pad = (value: number): string => String(value).padStart(2, '0')

/** `Jun 3, 2027` */
export function formatDay(instant: InstantLike, zone: string): string {
  const reading = clockReading(instant, zone)
  return `${MONTH.format(reading)} ${reading.getUTCDate()}, ${reading.getUTCFullYear()}`
}

/** `Thu` */
export function formatWeekday(instant: InstantLike, zone: string): string {
  return WEEKDAY.format(clockReading(instant, zone))
}

/**
 * `4:30 PM`, with seconds only if they are not zero. Put together here, because runtimes disagree on the space before
 * PM, and the server's text must match the browser's.
 */
export function formatTime(instant: InstantLike, zone: string): string {
  const reading = clockReading(instant, zone)
  const hour = reading.getUTCHours()
  const seconds = reading.getUTCSeconds() === 0 ? '' : `:${pad(reading.getUTCSeconds())}`
  return `${hour % 12 || 12}:${pad(reading.getUTCMinutes())}${seconds} ${hour < 12 ? 'AM' : 'PM'}`
}

/** `Jun 3, 2027 4:30 PM` */
export function formatInstant(instant: InstantLike, zone: string): string {
  return `${formatDay(instant, zone)} ${formatTime(instant, zone)}`
}

/** `Jun 3, 2027 4:30 PM (America/New York)`. The zone is spelled out, since IST and CST each mean three zones. */
export function formatWithZone(instant: InstantLike, zone: string): string {
  return `${formatInstant(instant, zone)} (${zoneLabel(zone)})`
}

/** `UTC-4` or `UTC+5:30`, which tells apart the two instants of a repeated time. */
export function formatOffset(instant: InstantLike, zone: string): string {
  const minutes = Math.round(offsetOf(instant, zone) / MINUTE_MS)
  const size = Math.abs(minutes)
  return `UTC${minutes < 0 ? '-' : '+'}${Math.floor(size / 60)}${size % 60 === 0 ? '' : `:${pad(size % 60)}`}`
}

const UNITS = [
  ['d', 86_400],
  ['h', 3_600],
  ['min', 60],
  ['s', 1],
] as const

/** `2 d 3 h` or `45 s`: the largest unit, and the next one while the largest counts fewer than ten. */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.floor(Math.abs(milliseconds) / 1000)
  const index = UNITS.findIndex(([, size]) => seconds >= size)
  const [major, minor] = [UNITS[index], UNITS[index + 1]]
  if (!major) return '0 s'
  const count = Math.floor(seconds / major[1])
  const rest = minor && count < 10 ? Math.floor((seconds % major[1]) / minor[1]) : 0
  return `${count.toLocaleString('en')} ${major[0]}${minor && rest > 0 ? ` ${rest} ${minor[0]}` : ''}`
}

/** `in 2 h 5 min`, `now` or `3 min ago`. Time left rounds up, so it never says `now` before the instant. */
export function formatCountdown(instant: InstantLike, now: InstantLike): string {
  const left = new Date(instant).getTime() - new Date(now).getTime()
  if (left > 0) return `in ${formatDuration(Math.ceil(left / 1000) * 1000)}`
  return left > -1000 ? 'now' : `${formatDuration(left)} ago`
}
