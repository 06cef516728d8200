import Link from 'next/link'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { CancelSlotDialog } from '@/components/deploy/cancel-slot-dialog'
import { MoveSlotDialog } from '@/components/deploy/move-slot-dialog'
import { PreviewLink } from '@/components/preview/preview-links'
import { ReleaseBadge, ReleaseIcon } from '@/components/releases/release-badge'
import { ReleaseLink } from '@/components/releases/release-link'
import { KindBadge, ScheduleBadge } from '@/components/schedule/schedule-badges'
import { NOTHING_TO_UNPUBLISH } from '@/components/schedule/wording'
import { Countdown, Instant } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import { Button, ButtonLink } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Pager } from '@/components/ui/pager'
import { plural } from '@/lib/platform/words'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'

export function SlotDialog({ publishAt, onClose }: { publishAt: string; onClose: () => void }): ReactNode {
  const { slug } = useDesk().workspace
  const [step, setStep] = useState<'move' | 'cancel' | null>(null)
  const [cursor, setCursor] = useState<string | null>(null)
  const query = useDeskQuery('listSchedules', { publishAt, cursor: cursor ?? undefined })
  const releases = useDeskQuery('listQueuedReleases', { publishAt }).data
  const back = (): void => setStep(null)

  const footer = Boolean(query.data?.total || releases?.total) && (
    <>
      <ButtonLink
        variant="ghost"
        href={`/w/${slug}/queue?tab=all&slot=${encodeURIComponent(publishAt)}`}
        prefetch={false}
        className="mr-auto -ml-3"
      >
        Show in the queue
      </ButtonLink>
      <PreviewLink at={publishAt} />
      <Button onClick={() => setStep('cancel')}>Cancel slot</Button>
      <Button variant="primary" onClick={() => setStep('move')}>
        Move slot
      </Button>
    </>
  )
  const when = (
    <>
      <Instant at={publishAt} />, <Countdown at={publishAt} />
    </>
  )
  return (
    <>
      <Dialog title="Slot" description={when} size="md" footer={footer} onClose={onClose}>
        {Boolean(releases?.total) && (
          <ul aria-label="Its releases" className="divide-y rounded-lg border">
            {releases?.items.map((release) => (
              <ScheduledRelease key={release.id} release={release} />
            ))}
          </ul>
        )}
        <QueryState query={query} skeletonRows={2}>
          {(page) =>
            page.total === 0 ? (
              releases?.total === 0 && (
                <p>Nothing is scheduled for this time now. It may have gone live, moved or been cancelled.</p>
              )
            ) : (
              <div className="-mb-4 [&>nav]:px-0!">
                <ul aria-label="Its pages" className="divide-y rounded-lg border">
                  {page.items.map((schedule) => (
                    <ScheduledPage key={schedule.documentId} schedule={schedule} />
                  ))}
                </ul>
                <Pager
                  page={page}
                  noun={releases?.total ? 'other page' : 'page'}
                  cursor={cursor}
                  onCursor={setCursor}
                />
              </div>
            )
          }
        </QueryState>
      </Dialog>
      {step === 'move' && <MoveSlotDialog publishAt={publishAt} onMoved={onClose} onClose={back} />}
      {step === 'cancel' && <CancelSlotDialog publishAt={publishAt} onCancelled={onClose} onClose={back} />}
    </>
  )
}

function ScheduledRelease({ release }: { release: ReleaseSummary }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
      <div className="min-w-0 grow basis-48">
        <ReleaseLink id={release.id} name={release.name} className="block truncate text-left font-medium" />
        <p className="text-xs text-faint">{plural(release.itemCount, 'page')}</p>
      </div>
      <Badge icon={ReleaseIcon}>Release</Badge>
      <ReleaseBadge release={release} />
    </li>
  )
}

function ScheduledPage({ schedule }: { schedule: ScheduleView }): ReactNode {
  const { slug } = useDesk().workspace
  const { documentId, title, collectionName, lastAuthorizedBy, state } = schedule
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
      <div className="min-w-0 grow basis-48">
        <Link href={`/w/${slug}/documents/${documentId}`} prefetch={false} className="block truncate link font-medium">
          <bdi>{title}</bdi>
        </Link>
        <p className="truncate text-xs text-faint">
          <bdi>{collectionName}</bdi> · <bdi>{schedule.path}</bdi> ·{' '}
          {state === 'needs_approval' ? 'requested' : 'authorized'} by <bdi>{lastAuthorizedBy.name}</bdi>
        </p>
        {schedule.idle && <p className="text-xs text-muted">{NOTHING_TO_UNPUBLISH}</p>}
      </div>
      <KindBadge schedule={schedule} />
      <ScheduleBadge schedule={schedule} />
    </li>
  )
}
