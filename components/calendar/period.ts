import { addDays, daysBetween, mondayOf } from '@/lib/platform/time/days'
import { formatDay, formatWeekday } from '@/lib/platform/time/format'

export const VIEWS = ['month', 'week', 'agenda'] as const

export type View = (typeof VIEWS)[number]

const AGENDA_DAYS = 28
const MONTH = new Intl.DateTimeFormat('en-US', { timeZone: 'UTC', month: 'long', year: 'numeric' })

export interface Period {
  from: string
  days: number
  title: string
  /** A date in the period before, and one in the period after. */
  previous: string
  next: string
}

/** The days that a view shows around a date. Weeks start on Monday. */
export function periodOf(view: View, date: string): Period {
  if (view === 'month') {
    const first = firstOfMonth(date)
    const [from, next] = [mondayOf(first), firstOfMonth(addDays(first, 31))]
    const days = Math.ceil(daysBetween(from, next) / 7) * 7
    return { from, days, title: MONTH.format(new Date(first)), previous: firstOfMonth(addDays(first, -1)), next }
  }
  const [from, days] = view === 'week' ? [mondayOf(date), 7] : [date, AGENDA_DAYS]
  const title = `${shortDay(from)} – ${formatDay(addDays(from, days - 1), 'UTC')}`
  return { from, days, title, previous: addDays(date, -days), next: addDays(date, days) }
}

function firstOfMonth(day: string): string {
  return `${day.slice(0, 8)}01`
}

/** `Jun 3` */
export function shortDay(day: string): string {
  return formatDay(day, 'UTC').replace(/,.*/, '')
}

/** `Thu, Jun 3, 2027` */
export function dayLabel(day: string): string {
  return `${formatWeekday(day, 'UTC')}, ${formatDay(day, 'UTC')}`
}
