import type { ReactNode } from 'react'
import { ReleaseIcon } from '@/components/releases/release-badge'
import { ReleaseLink } from '@/components/releases/release-link'
import { StateBadge } from '@/components/ui/state-badge'
import { plural } from '@/lib/platform/words'
import type { SlotRelease } from '@/lib/publishing/schedules/slot-release'

/** The releases in a slot, by name. One that will not simply go out has its state beside it. */
export function SlotReleases({ releases }: { releases: SlotRelease[] }): ReactNode {
  if (releases.length === 0) return null
  return (
    <ul aria-label="Releases" className="flex flex-col gap-1">
      {releases.map(({ id, name, state, pageCount }) => (
        <li key={id} className="flex flex-wrap items-center gap-x-2">
          <span className="min-w-0 wrap-anywhere">
            <ReleaseIcon className="mr-1.5 inline size-3.5 align-[-2px] text-muted" />
            <ReleaseLink id={id} name={name} className="font-medium" />
          </span>
          <span className="text-xs text-faint">{plural(pageCount, 'page')}</span>
          {state !== 'armed' && <StateBadge state={state} />}
        </li>
      ))}
    </ul>
  )
}
