import { useDroppable } from '@dnd-kit/core'
import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { CalendarDay } from '@/lib/planning/get-calendar'
import { formatWeekday } from '@/lib/platform/time/format'
import { plural } from '@/lib/platform/words'
import { EntryChip } from './entry-chip'
import { MoreButton } from './entry-rows'
import { lookOf } from './look'
import { useEntryMove } from './moving'
import { dayLabel, shortDay } from './period'
import type { ViewProps } from './view-props'

interface DayGridProps extends ViewProps {
  /** The month shown, such as `2027-06`. Without it, the days are one week. */
  month?: string
}

/** On a phone a week's days are stacked, and a month's show only their entries' icons and open when pressed. */
export function DayGrid({ days, ...rest }: DayGridProps): ReactNode {
  return (
    <>
      <div
        aria-hidden
        className={cn('grid grid-cols-7 border-b text-xs font-medium text-faint', !rest.month && 'max-md:hidden')}
      >
        {days.slice(0, 7).map(({ day }) => (
          <span key={day} className="px-2.5 py-1.5">
            {formatWeekday(day, 'UTC')}
          </span>
        ))}
      </div>
      <div
        className={cn(
          'grid grow',
          rest.month ? 'grid-cols-7' : 'grid-cols-1 content-start md:grid-cols-7 md:content-stretch',
        )}
      >
        {days.map((found) => (
          <DayCell key={found.day} {...rest} found={found} />
        ))}
      </div>
    </>
  )
}

function DayCell({
  found,
  month,
  today,
  onOpen,
  onOpenDay,
  onNewDeliverable,
}: Omit<DayGridProps, 'days'> & { found: CalendarDay }): ReactNode {
  const { day, entries, more } = found
  const { setNodeRef } = useDroppable({ id: day })
  const targeted = useEntryMove().carried?.target === day
  const outside = month && !day.startsWith(month)
  const number = Number(day.slice(8))
  return (
    <div
      ref={setNodeRef}
      role="group"
      aria-label={dayLabel(day)}
      className={cn(
        'group relative flex min-w-0 flex-col gap-0.5 border-b p-1 not-nth-[7n]:border-r',
        month ? 'min-h-20' : 'gap-1 max-md:border-r-0! max-md:px-4 max-md:py-2',
        outside && 'bg-ground',
        targeted && 'bg-hover outline-2 -outline-offset-2 outline-accent',
      )}
    >
      <div className="flex items-center justify-between">
        <button
          type="button"
          aria-label={`Open ${dayLabel(day)}, ${plural(entries.length + more, 'entry', 'entries')}`}
          aria-current={day === today ? 'date' : undefined}
          onClick={() => onOpenDay(day)}
          className={cn(
            'h-6 min-w-6 cursor-pointer rounded-full px-1.5 text-xs font-medium whitespace-nowrap tabular-nums',
            day === today ? 'bg-accent-solid text-on-solid' : 'hover:bg-pressed',
            day < today && 'text-faint',
            month && 'max-md:after:absolute max-md:after:inset-0',
          )}
        >
          {!month && <span className="md:hidden">{formatWeekday(day, 'UTC')}, </span>}
          {number === 1 || !month ? shortDay(day) : number}
        </button>
        {onNewDeliverable && (
          // The keyboard reaches the same form through the day itself, without a second stop on each.
          <button
            type="button"
            tabIndex={-1}
            aria-label={`New deliverable on ${dayLabel(day)}`}
            onClick={() => onNewDeliverable(day)}
            className="grid size-6 cursor-pointer place-items-center rounded-md text-faint opacity-0 group-hover:opacity-100 hover:bg-pressed max-md:hidden"
          >
            <Plus className="size-3.5" />
          </button>
        )}
      </div>
      <div className={cn('flex flex-col gap-[inherit]', month && 'max-md:hidden')}>
        {entries.map((entry) => (
          <EntryChip key={entry.id} entry={entry} day={day} tall={!month} onOpen={() => onOpen(entry)} />
        ))}
        <MoreButton found={found} onClick={() => onOpenDay(day)} />
      </div>
      {month && <DayIcons found={found} />}
    </div>
  )
}

function DayIcons({ found: { entries, more } }: { found: CalendarDay }): ReactNode {
  const looks = new Map(entries.map(lookOf).map((look) => [look.label, look]))
  return (
    <div aria-hidden className="flex flex-wrap gap-0.5 text-xs text-faint md:hidden">
      {[...looks.values()].map(({ label, icon: Icon, style }) => (
        <Icon key={label} className={cn('size-5 rounded-sm p-0.5', style)} />
      ))}
      {entries.length > looks.size && <span className="px-0.5 leading-5">{entries.length + more}</span>}
    </div>
  )
}
