import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { CalendarDay } from '@/lib/planning/get-calendar'

interface MoreButtonProps {
  found: CalendarDay
  className?: string
  onClick: () => void
}

/** Ends a day that is cut short, and says so if what it hides needs a person. */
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
