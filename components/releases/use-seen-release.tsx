import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { bringIntoView } from '@/components/ui/focus'
import { Notice } from '@/components/ui/notice'
import type { ReleaseActions } from '@/lib/publishing/releases/release-view'
import type { CheckedRelease } from './use-release'

export const STILL_CHECKING = 'Its pages are still being checked.'

interface SeenRelease {
  /** Names the release as it was when the dialog opened, or when the viewer last accepted a change to it. */
  seen: { releaseId: string; expectedFingerprint: string }
  /** Why the dialog's action cannot be done. */
  obstacle: string | undefined
  /** Says that someone has changed the release, if they have. It takes the place of any error. */
  notice: ReactNode
}

/** Keeps a dialog to the release that it opened with. `needs` is the action that the dialog does. */
export function useSeenRelease(
  release: CheckedRelease,
  needs: keyof ReleaseActions,
  onLatest: () => void,
): SeenRelease {
  const [expectedFingerprint, setFingerprint] = useState(release.fingerprint)
  const seen = { releaseId: release.id, expectedFingerprint }
  const { actions, isChecked, fingerprint } = release
  const action = actions[needs]

  if (!action && (isChecked || !actions.edit)) {
    const obstacle = actions.edit
      ? 'This release has changed, and no longer needs that.'
      : 'This release has gone out meanwhile.'
    return { seen, obstacle, notice: <Notice>{obstacle}</Notice> }
  }
  if (fingerprint === expectedFingerprint)
    return { seen, obstacle: action ? action.unavailable : STILL_CHECKING, notice: null }

  function acceptLatest(): void {
    setFingerprint(fingerprint)
    onLatest()
  }
  const obstacle = 'This release has changed since you opened this.'
  const notice = (
    <div ref={bringIntoView}>
      <Notice tone="warning" actions={<Button onClick={acceptLatest}>Go on with the latest</Button>}>
        {obstacle} Nothing has been done yet, so check it again.
      </Notice>
    </div>
  )
  return { seen, obstacle, notice }
}
