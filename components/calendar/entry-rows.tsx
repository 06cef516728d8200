import type { ReactNode } from 'react'
import { ReleaseIcon } from '@/components/releases/release-badge'
import { useViewerZone } from '@/components/time/viewer-zone'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { entryName, type CalendarEntry } from '@/lib/planning/calendar-entry'
import type { CalendarDay } from '@/lib/planning/get-calendar'
import { lookOf, timeOf } from './look'

/** Entries as a list, for the agenda and for an opened day. */
export function EntryRows({
  entries,
  onOpen,
}: {
  entries: CalendarEntry[]
  onOpen: (entry: CalendarEntry) => void
}): ReactNode {
  const zone = useViewerZone()
  return (
    <ul>
      {entries.map((entry) => {
        const { label, icon, style } = lookOf(entry)
        const isDeliverable = entry.type === 'deliverable'
        return (
          <li key={entry.id}>
            <button type="button" onClick={() => onOpen(entry)} className="entry-row">
              <span className="whitespace-nowrap text-muted tabular-nums">
                {isDeliverable ? 'All day' : timeOf(entry, zone)}
              </span>
              <bdi className="line-clamp-2 font-medium wrap-anywhere">{entryName(entry)}</bdi>
              <span className="flex min-w-0 items-center gap-2 max-sm:col-start-2 sm:flex-row-reverse">
                <Badge icon={icon} className={style}>
                  {label}
                </Badge>
                {!isDeliverable && entry.release !== null && <Badge icon={ReleaseIcon}>Release</Badge>}
                {isDeliverable && <bdi className="max-w-40 truncate text-xs text-faint">{entry.owner}</bdi>}
              </span>
            </button>
          </li>
        )
      })}
    </ul>
  )
}

interface MoreButtonProps {
  found: CalendarDay
  className?: string
  onClick: () => void
}

/** The button under a day whose entries do not all fit. It counts the hidden ones that wait for a person. */
export function MoreButton({ found: { more, moreWaiting }, className, onClick }: MoreButtonProps): ReactNode {
  if (more === 0) return null
  return (
    <button
      type="button"
      onClick={onClick}
      className={cn('entry-chip font-medium text-muted hover:bg-hover', className)}
    >
      <span className="truncate">
        {more.toLocaleString('en')} more
        {moreWaiting > 0 && <span className="text-warning">, {moreWaiting.toLocaleString('en')} waiting</span>}
      </span>
    </button>
  )
}
