import type { ReactNode } from 'react'
import { ZoneName } from '@/components/time/instant'
import { cn } from '@/components/ui/cn'

/** Names the zone once for a list of bare times. A column's heading is too narrow for the longer names. */
export function TimesIn({ className }: { className?: string }): ReactNode {
  return (
    <p className={cn('text-xs text-faint', className)}>
      Times in <ZoneName />
    </p>
  )
}
