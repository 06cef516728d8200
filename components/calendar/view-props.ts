import type { CalendarEntry } from '@/lib/planning/calendar-entry'
import type { CalendarDay } from '@/lib/planning/get-calendar'

export interface ViewProps {
  /** Every day of the period, empty ones too. */
  days: CalendarDay[]
  today: string
  onOpen: (entry: CalendarEntry) => void
  onOpenDay: (day: string) => void
  /** Starts a new deliverable. Left out for someone who may not create one. */
  onNewDeliverable?: (day: string) => void
}
