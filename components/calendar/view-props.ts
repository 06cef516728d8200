import type { CalendarEntry } from '@/lib/planning/calendar-entry'
import type { CalendarDay } from '@/lib/planning/get-calendar'

export interface ViewProps {
  /** Every day of the period, empty ones too. */
  days: CalendarDay[]
  today: string
  onOpen: (entry: CalendarEntry) => void
  onOpenDay: (day: string) => void
  /** Left out for someone who may not plan. */
  onNewDeliverable?: (day: string) => void
}
