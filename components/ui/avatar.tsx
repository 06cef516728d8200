import type { ReactNode } from 'react'
import { cn } from './cn'

/** The first letter of a name that is written beside it. */
export function Avatar({ name, className }: { name: string; className?: string }): ReactNode {
  const [initial] = name.trim()
  return (
    <span
      aria-hidden
      className={cn(
        'grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent uppercase',
        className,
      )}
    >
      {initial}
    </span>
  )
}
