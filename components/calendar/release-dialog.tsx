import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { MoveSlotDialog } from '@/components/deploy/move-slot-dialog'
import { releaseHref } from '@/components/releases/addresses'
import { ReleaseBadge } from '@/components/releases/release-badge'
import { Countdown, Instant } from '@/components/time/instant'
import { Button, ButtonLink } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { plural, quoted } from '@/lib/platform/words'

/** A release's entry. Moving it from here, as by a drag, changes its time and confirms nothing. */
export function ReleaseDialog({ releaseId, onClose }: { releaseId: string; onClose: () => void }): ReactNode {
  const { slug } = useDesk().workspace
  const query = useDeskQuery('getReleaseSummary', { releaseId }, { placeholderData: undefined })
  // The instant that the move began from, so that a colleague's move behind its dialog is refused.
  const [movingFrom, setMovingFrom] = useState<string | null>(null)
  const release = query.data
  const publishAt = release?.publishAt

  const footer = release && (
    <>
      {publishAt && release.actions.schedule && (
        <Button unavailable={release.actions.schedule.unavailable} onClick={() => setMovingFrom(publishAt)}>
          Move release
        </Button>
      )}
      <ButtonLink variant="primary" href={releaseHref(slug, releaseId)} prefetch={false}>
        Open the release
      </ButtonLink>
    </>
  )
  const when = publishAt && (
    <>
      <Instant at={publishAt} />, <Countdown at={publishAt} />
    </>
  )
  return (
    <>
      <Dialog title={release?.name ?? 'Release'} description={when} size="md" footer={footer} onClose={onClose}>
        <QueryState query={query} skeletonRows={2}>
          {(shown) => (
            <>
              <p className="flex flex-wrap items-center gap-2">
                <ReleaseBadge release={shown} />A release of {plural(shown.itemCount, 'page')}
                {shown.hasMore && ', and more that you cannot see'}
              </p>
              {shown.suspension && (
                <p className="wrap-anywhere text-muted">
                  {shown.suspension.title !== null && `Stopped by ${quoted(shown.suspension.title)}. `}
                  {shown.suspension.reason}
                </p>
              )}
            </>
          )}
        </QueryState>
      </Dialog>
      {movingFrom && (
        <MoveSlotDialog publishAt={movingFrom} only={releaseId} onMoved={onClose} onClose={() => setMovingFrom(null)} />
      )}
    </>
  )
}
