import type { ReactNode } from 'react'
import { cn } from './cn'

const WIDTHS = ['w-2/5', 'w-1/4', 'w-1/2', 'w-1/3']

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <span className={cn('block h-3 animate-pulse rounded bg-pressed', className)} />
}

export function SkeletonRows({ rows = 6 }: { rows?: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading">
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="flex h-11 items-center justify-between border-b px-4 md:px-6">
          <Skeleton className={WIDTHS[row % WIDTHS.length]} />
          <Skeleton className="w-20" />
        </div>
      ))}
    </div>
  )
}
