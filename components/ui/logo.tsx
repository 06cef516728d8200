import type { ReactNode } from 'react'
import { cn } from './cn'

export function Logo({ className }: { className?: string }): ReactNode {
  return (
    <svg viewBox="0 0 32 32" aria-hidden className={cn('size-8 shrink-0', className)}>
      <rect width="32" height="32" rx="8" className="fill-accent-solid" />
      <path
        d="M9.5 25V14a7.5 7.5 0 1 1 4.5 6.87M17 10.5V14h3"
        className="fill-none stroke-on-solid"
        strokeWidth="2.4"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  )
}
