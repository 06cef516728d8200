import type { ReactNode } from 'react'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { VersionDiff, type VersionDiffProps } from './version-diff'

/** The heart of a review: from what readers have just before a schedule goes out, to what they would have then. */
export function ReadersChange({ schedule, pair }: { schedule: ScheduleView; pair: VersionDiffProps }): ReactNode {
  return (
    <section aria-label="What readers would see change" className="flex flex-col gap-2">
      <p>
        <strong className="font-semibold">What readers would see change.</strong>{' '}
        <span className="text-muted">{comparedWith(schedule)}</span>
      </p>
      <VersionDiff {...pair} />
    </section>
  )
}

function comparedWith({ liveVersionId, previousVersionId, previousIsLive }: ScheduleView): string {
  if (!previousIsLive) return liveVersionId ? 'The page comes down before then.' : 'The page is not live yet.'
  return previousVersionId === liveVersionId
    ? 'This is how it differs from the live page.'
    : 'This is how it differs from the version that goes out before it.'
}
