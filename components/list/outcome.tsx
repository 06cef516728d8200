import { Check, CircleSlash } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'

export function OutcomeList({
  label,
  busy,
  children,
}: {
  label: string
  busy?: boolean
  children: ReactNode
}): ReactNode {
  return (
    // Focusable, so that a long list can be scrolled by keyboard.
    <ul
      aria-label={label}
      aria-busy={busy}
      tabIndex={0}
      className="shrink-0 divide-y rounded-lg border aria-busy:opacity-60"
    >
      {children}
    </ul>
  )
}

interface OutcomeProps {
  title: string
  /** Why the page is left out, if it is. */
  skipped?: string | null
  /** What happens to a page that is not skipped. */
  detail?: ReactNode
  children?: ReactNode
}

/** What a bulk action will do with one page, or did. */
export function Outcome({ title, skipped, detail, children }: OutcomeProps): ReactNode {
  const Icon = skipped ? CircleSlash : Check
  return (
    <li className="flex gap-2.5 px-3 py-2">
      <Icon className={cn('mt-0.5 size-4 shrink-0', skipped ? 'text-warning' : 'text-success')} />
      <div className="min-w-0 grow">
        <div className="flex gap-x-4 max-sm:flex-col">
          <span dir="auto" title={title} className="min-w-0 truncate text-left font-medium sm:grow sm:basis-0">
            {title}
          </span>
          <span className="min-w-0 wrap-anywhere text-muted max-sm:text-xs sm:max-w-3/5 sm:text-right">
            {skipped ? `Skipped: ${skipped}` : detail}
          </span>
        </div>
        {children}
      </div>
    </li>
  )
}
