import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { MINUTE_MS } from '@/lib/platform/time/wall-time'
import { useFromNow } from './clock'
import { Instant } from './instant'

/** "now" and the present minute, for the sentence that confirms a change made by hand. */
export function Now(): ReactNode {
  const minute = useFromNow((now) => new Date(now - (now % MINUTE_MS)).toISOString())
  return (
    <>
      now, <Instant at={minute} className="font-medium text-ink" />
      {useDesk().built && ' (readers see that once the site is built)'}
    </>
  )
}
