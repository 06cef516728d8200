import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { releaseHref } from '@/components/releases/addresses'
import { ReleaseBadge, ReleaseIcon } from '@/components/releases/release-badge'
import { Countdown, Instant } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import { ButtonLink } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Cell, HeadCell, Row, RowLink, Table } from '@/components/ui/table'
import { plural, quoted } from '@/lib/platform/words'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { SharedHeads } from './shared-heads'

/** Too narrow for columns, each row wraps its own cells, as those of the schedules do. */
const STACKED =
  'max-xl:[&_:is(table,thead,tbody)]:block max-xl:[&_tr]:flex max-xl:[&_tr]:items-center max-xl:[&_th]:content-center max-xl:[&_td]:h-auto max-xl:[&_td]:p-0!'

const HEAD = (
  <>
    <HeadCell>Release</HeadCell>
    <SharedHeads />
  </>
)

/** The queue's releases, each as one row. They cannot be selected, since each is reviewed whole on its own screen. */
export function QueuedReleases({ releases, busy }: { releases: ReleaseSummary[]; busy: boolean }): ReactNode {
  return (
    <div className={STACKED}>
      <Table label="Releases in the queue" head={HEAD} busy={busy}>
        {releases.map((release) => (
          <ReleaseRow key={release.id} release={release} />
        ))}
      </Table>
    </div>
  )
}

function ReleaseRow({ release }: { release: ReleaseSummary }): ReactNode {
  const { id, name, state, publishAt, atOnce, itemCount, hasMore, lastAuthorizedBy, suspension, lastError } = release
  const href = releaseHref(useDesk().workspace.slug, id)
  const waits = state !== 'armed'
  return (
    <Row className="flex-wrap gap-x-3 gap-y-1.5 px-4 py-2.5 md:px-6 xl:*:py-2">
      <Cell className="min-w-0 basis-full">
        <div className="flex items-center gap-2">
          <RowLink data-row-title href={href}>
            {name}
          </RowLink>
          <Badge icon={ReleaseIcon}>Release</Badge>
        </div>
        <p className="text-xs wrap-anywhere text-faint">
          {plural(itemCount, 'page')}
          {hasMore && ', and more that you cannot see'}
          {lastAuthorizedBy && (
            <>
              {' '}
              · {state === 'needs_approval' ? 'Requested' : 'Authorized'} by <bdi>{lastAuthorizedBy.name}</bdi>
            </>
          )}
        </p>
        {suspension && (
          <p className="text-xs wrap-anywhere text-muted">
            {suspension.title !== null && (
              <>
                Stopped by <bdi>{quoted(suspension.title)}</bdi>.{' '}
              </>
            )}
            {suspension.reason}
          </p>
        )}
        {lastError && !waits && (
          <p className="line-clamp-3 text-xs wrap-anywhere text-danger">
            {plural(release.attempts, 'attempt')} failed: {lastError}
          </p>
        )}
      </Cell>
      <Cell>
        <ReleaseBadge release={release} />
      </Cell>
      <Cell className="whitespace-nowrap tabular-nums">
        {atOnce && waits
          ? `As soon as ${state === 'needs_approval' ? 'approved' : 'confirmed'}`
          : publishAt && <Instant at={publishAt} bare />}
        <span className="block text-xs text-faint max-xl:hidden">
          {atOnce && waits && 'Asked '}
          {publishAt && <Countdown at={publishAt} />}
        </span>
      </Cell>
      <Cell className={cn('text-right sm:ml-auto', !waits && 'max-sm:hidden')}>
        <ButtonLink size="sm" variant={waits ? 'secondary' : 'ghost'} href={href} prefetch={false} className="relative">
          {nextStepOf(release)}
        </ButtonLink>
      </Cell>
    </Row>
  )
}

function nextStepOf({ actions: { confirm, approve } }: ReleaseSummary): string {
  if (confirm && !confirm.unavailable) return 'Review and confirm'
  return approve && !approve.unavailable ? 'Review and approve' : 'Open the release'
}
