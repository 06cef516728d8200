import type { ReactNode } from 'react'
import { cn } from './cn'

export function Key({ className, children }: { className?: string; children: string }): ReactNode {
  return (
    <kbd className={cn('inline-block min-w-4.5 rounded-sm border px-1 text-center font-sans text-xs', className)}>
      {children}
    </kbd>
  )
}
