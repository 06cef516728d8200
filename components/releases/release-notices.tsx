import { EyeOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { PauseNotice } from '@/components/schedule/pause-notice'
import { Countdown, Instant } from '@/components/time/instant'
import { Notice } from '@/components/ui/notice'
import { STATES } from '@/components/ui/state-badge'
import { quoted } from '@/lib/platform/words'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'

/** Whatever keeps a release from going out, and what the viewer cannot see of it. */
export function ReleaseNotices({ release }: { release: ReleaseSummary }): ReactNode {
  const { state, paused, overdue, waitsForBuild, lastError, retryAt, hasMore, actions } = release
  return (
    <>
      <SuspensionNotice release={release} />
      {state === 'needs_approval' && (
        <Notice tone="warning" icon={STATES.needs_approval.icon} title="A second person must approve this release">
          {whatWaits(release)} None of it goes out until then.
        </Notice>
      )}
      {paused && <PauseNotice />}
      {overdue && !waitsForBuild && state === 'armed' && (
        <Notice tone="danger" title="This release is overdue">
          Readers have none of it yet. {lastError}
          {retryAt && (
            <>
              {' '}
              Its next attempt is due <Countdown at={retryAt} />.
            </>
          )}
        </Notice>
      )}
      {hasMore && (
        <Notice icon={EyeOff}>
          This release has more pages, in collections that you may not edit. They go out together with those below.
        </Notice>
      )}
      {actions.edit?.unavailable && !hasMore && (
        <p className="text-xs text-faint">
          You can write in this release. Someone who may publish all of it decides when it goes out.
        </p>
      )}
    </>
  )
}

export function SuspensionNotice({ release: { state, suspension } }: { release: ReleaseSummary }): ReactNode {
  if (state !== 'needs_reconfirm') return null
  const title = suspension?.title ? `${quoted(suspension.title)} stopped this release` : 'This release is suspended'
  return (
    <Notice tone="warning" icon={STATES.needs_reconfirm.icon} title={title}>
      {suspension?.reason} None of the release goes out until someone confirms it.
      {suspension && (
        <span className="mt-0.5 block text-xs text-muted">
          <bdi>{suspension.by.name}</bdi>, <Instant at={suspension.at} />
        </span>
      )}
    </Notice>
  )
}

function whatWaits({ accepts, lastAuthorizedBy, actions }: ReleaseSummary): string {
  if (accepts === 'text') return 'You can accept the text that others asked for, and someone else must accept the rest.'
  if (accepts === 'time') return 'Its text is accepted, and its time is not.'
  if (accepts === 'nothing' && !actions.edit?.unavailable) return actions.approve?.unavailable ?? ''
  return lastAuthorizedBy ? `${lastAuthorizedBy.name} asked for it.` : ''
}
