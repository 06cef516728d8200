import type { ReactNode } from 'react'
import { useIsPaused } from '@/components/schedule/pause-notice'
import { useHasPassed } from '@/components/time/clock'
import { Countdown, Instant } from '@/components/time/instant'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'

/** When a dated release goes out, to end a sentence: `on Jun 3, 2027 4:30 PM (UTC), in 2 h`. */
export function ReleaseTime({ release: { publishAt, atOnce } }: { release: ReleaseSummary }): ReactNode {
  if (atOnce) return 'at once'
  return publishAt ? <Due at={publishAt} /> : 'together'
}

function Due({ at }: { at: string }): ReactNode {
  const isPaused = useIsPaused()
  const hasPassed = useHasPassed(at)
  const instant = <Instant at={at} className="font-semibold text-ink" />
  if (hasPassed)
    return (
      <>
        {isPaused ? 'when someone confirms it after the pause' : 'at once'}, having been due on {instant}
      </>
    )
  return (
    <>
      on {instant}, <Countdown at={at} />
    </>
  )
}
