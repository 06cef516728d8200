import { format, parseISO } from 'date-fns'
import { ChevronLeft, ChevronRight } from 'lucide-react'
import { useState, type ReactElement, type ReactNode } from 'react'
import { DayPicker, type ChevronProps } from 'react-day-picker'
import { buttonStyle } from '@/components/ui/button-style'

interface DayCalendarProps {
  /** Days are written `2027-06-03`. */
  day: string | null
  today: string
  /** Days that carry a dot. */
  marked: string[]
  onChange: (day: string) => void
}

/** The calendar works in the browser's own dates. Noon exists on each of them, whatever the clocks do at night. */
const toDate = (day: string): Date => parseISO(`${day}T12:00`)
const toDay = (date: Date): string => format(date, 'yyyy-MM-dd')

const ARROW_STYLE = buttonStyle({ variant: 'ghost', size: 'icon', className: 'size-7' })

const CLASS_NAMES = {
  months: 'relative',
  nav: 'absolute top-0 right-0 flex gap-1',
  button_previous: ARROW_STYLE,
  button_next: ARROW_STYLE,
  month_caption: 'mb-1 flex h-7 items-center pl-2 font-semibold',
  month_grid: 'w-full table-fixed',
  outside: 'text-faint',
  weekday: 'text-faint h-7 text-xs font-normal',
  day: 'group p-px data-today:text-accent data-today:font-bold',
  day_button:
    'hover:bg-pressed group-data-selected:bg-accent-solid group-data-selected:text-on-solid relative h-8 sm:h-9 w-full cursor-pointer rounded-md tabular-nums group-data-selected:font-semibold',
}

const MODIFIER_CLASS_NAMES = {
  past: 'text-faint',
  marked:
    '*:after:absolute *:after:bottom-0.5 *:after:left-1/2 *:after:size-1 *:after:-translate-x-1/2 *:after:rounded-full *:after:bg-current',
}

function Chevron({ orientation }: ChevronProps): ReactElement {
  return orientation === 'left' ? <ChevronLeft /> : <ChevronRight />
}

export function DayCalendar({ day, today, marked, onChange }: DayCalendarProps): ReactNode {
  // Browsing to another month holds only until the day changes, and the calendar then follows the day.
  const [browsed, setBrowsed] = useState<{ from: string | null; month: Date } | null>(null)
  if (browsed && browsed.from !== day) setBrowsed(null)

  return (
    <DayPicker
      mode="single"
      required
      fixedWeeks
      showOutsideDays
      weekStartsOn={1}
      today={toDate(today)}
      selected={day ? toDate(day) : undefined}
      onSelect={(date) => onChange(toDay(date))}
      month={browsed?.month ?? toDate(day ?? today)}
      onMonthChange={(month) => setBrowsed({ from: day, month })}
      modifiers={{ past: { before: toDate(today) }, marked: marked.map(toDate) }}
      classNames={CLASS_NAMES}
      modifiersClassNames={MODIFIER_CLASS_NAMES}
      components={{ Chevron }}
    />
  )
}
