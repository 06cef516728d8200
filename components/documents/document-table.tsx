import { Layers } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { SelectCell, SelectPageCell } from '@/components/list/selection'
import type { Selection } from '@/components/list/use-selection'
import { ReleaseIcon } from '@/components/releases/release-badge'
import { ReleaseLink } from '@/components/releases/release-link'
import { useIsPaused } from '@/components/schedule/pause-notice'
import { ScheduleBadge } from '@/components/schedule/schedule-badges'
import { listNames } from '@/components/schedule/wording'
import { useFromNow } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { Avatar } from '@/components/ui/avatar'
import { cn } from '@/components/ui/cn'
import { StateBadge, STATES } from '@/components/ui/state-badge'
import { Cell, HeadCell, Row, RowLink, Table } from '@/components/ui/table'
import type { DocumentSummary } from '@/lib/content/documents/document-view'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { formatDuration } from '@/lib/platform/time/format'
import { MINUTE_MS } from '@/lib/platform/time/wall-time'

const RELEASES_NAMED = 2

interface DocumentTableProps {
  documents: DocumentSummary[]
  busy: boolean
  /** Null if the viewer may neither edit nor schedule, and so has no use for checkboxes. */
  selection: Selection | null
}

export function DocumentTable({ documents, busy, selection }: DocumentTableProps): ReactNode {
  const desk = useDesk()
  const seesSchedules = mayPublishAnywhere(desk)
  const titles = documents.map(({ title }) => title)
  const head = (
    <>
      {selection && <SelectPageCell selection={selection} />}
      <HeadCell>Title</HeadCell>
      <HeadCell className="w-32 max-xl:hidden">Collection</HeadCell>
      <HeadCell className="w-64 max-sm:hidden">Status</HeadCell>
      {seesSchedules && <HeadCell className="w-47 max-lg:hidden">Goes live</HeadCell>}
      <HeadCell className="w-36 max-xl:hidden">Edited</HeadCell>
    </>
  )

  return (
    <Table label="Documents" head={head} busy={busy}>
      {documents.map((document) => {
        const { id, title, set, releases } = document
        const { goesLive, until } = datesOf(document)
        return (
          <Row key={id} selected={selection?.ids.has(id)}>
            {selection && <SelectCell selection={selection} id={id} title={title} />}
            <Cell>
              <div className="flex items-center gap-3">
                <RowLink data-row-title href={`/w/${desk.workspace.slug}/documents/${id}`}>
                  {title}
                </RowLink>
                {titles.indexOf(title) !== titles.lastIndexOf(title) && (
                  <bdi className="max-w-[40%] shrink-0 truncate text-xs text-faint">{document.path}</bdi>
                )}
                {set && (
                  <span className="flex max-w-36 shrink-0 items-center gap-1 text-xs text-faint max-lg:hidden">
                    <Layers aria-label="Set" role="img" className="size-3 shrink-0" />
                    <bdi className="truncate">{set}</bdi>
                  </span>
                )}
                <Releases releases={releases} className="max-w-1/2 shrink-0 max-lg:hidden" />
              </div>
              <div className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted empty:hidden lg:hidden">
                <span className="sm:hidden">
                  <StatusBadges document={document} />
                </span>
                {goesLive && <Instant at={goesLive} />}
                {until && (
                  <span>
                    Until <Instant at={until} />
                  </span>
                )}
                <Releases releases={releases} />
              </div>
            </Cell>
            <Cell className="truncate text-muted max-xl:hidden">
              <bdi>{desk.collections.find(({ path }) => path === document.collection)?.name}</bdi>
            </Cell>
            <Cell className="max-sm:hidden">
              <StatusBadges document={document} />
            </Cell>
            {seesSchedules && (
              <Cell className="whitespace-nowrap text-muted tabular-nums max-lg:hidden">
                {goesLive && <Instant at={goesLive} bare />}
                {until && (
                  <span className="block text-xs text-faint">
                    Until <Instant at={until} bare />
                  </span>
                )}
              </Cell>
            )}
            <Cell className="truncate text-muted max-xl:hidden">
              <LastEdit document={document} />
            </Cell>
          </Row>
        )
      })}
    </Table>
  )
}

/** The first publication and the first takedown that a page has a date for, by itself or in a release. */
function datesOf({ schedule, takedown, releases }: DocumentSummary): { goesLive?: string; until?: string } {
  const first = (wanted: 'publish' | 'unpublish', own?: string): string | undefined =>
    [own, ...releases.map(({ action, publishAt }) => action === wanted && publishAt)]
      .flatMap((at) => at || [])
      .sort()[0]
  return { goesLive: first('publish', schedule?.publishAt), until: first('unpublish', takedown?.unpublishAt) }
}

/** The first releases that a page is in. One that waits for a person has that state's icon. */
function Releases({ releases, className }: Pick<DocumentSummary, 'releases'> & { className?: string }): ReactNode {
  if (releases.length === 0) return null
  const more = releases.slice(RELEASES_NAMED)
  return (
    <span className={cn('flex min-w-0 items-center gap-2.5 text-xs text-muted', className)}>
      {releases.slice(0, RELEASES_NAMED).map(({ id, name, state }) => {
        const held = state === 'needs_reconfirm' || state === 'needs_approval' ? STATES[state] : null
        const Icon = held?.icon ?? ReleaseIcon
        return (
          <span key={id} className="flex min-w-0 items-center gap-1">
            <Icon
              role="img"
              aria-label={held ? `Release: ${held.label}` : 'Release'}
              className={cn('size-3 shrink-0', held && 'text-warning')}
            />
            <ReleaseLink id={id} name={name} className="max-w-40 truncate" />
          </span>
        )
      })}
      {more.length > 0 && (
        <span title={listNames(more)} className="relative shrink-0">
          and {more.length} more
        </span>
      )}
    </span>
  )
}

/** Badges for whether the document is live, and for its schedule, its first dated release or else its current version's status. */
function StatusBadges({ document }: { document: DocumentSummary }): ReactNode {
  const { status, liveVersionId, schedule, releases } = document
  const isPaused = useIsPaused()
  const release = releases.find(({ action, publishAt }) => action === 'publish' && publishAt)
  const state = release?.state === 'armed' && isPaused ? 'paused' : (release?.state ?? status)
  return (
    <span className="flex gap-1.5">
      {liveVersionId && state !== 'published' && <StateBadge state="live" />}
      {schedule ? <ScheduleBadge schedule={schedule} /> : <StateBadge state={state} />}
    </span>
  )
}

/** Who edited a document and how long ago, in the largest unit only, so that the column does not tick each second. */
function LastEdit({ document: { editedAt, editedBy } }: { document: DocumentSummary }): ReactNode {
  const age = useFromNow((now) => {
    const elapsed = now - Date.parse(editedAt)
    return elapsed < MINUTE_MS ? 'Just now' : `${formatDuration(elapsed).split(' ', 2).join(' ')} ago`
  })
  return (
    <span title={`Edited by ${editedBy.name}`} className="relative flex w-fit items-center gap-2">
      <Avatar name={editedBy.name} className="size-5" />
      <time dateTime={editedAt}>{age}</time>
      <span className="sr-only">by {editedBy.name}</span>
    </span>
  )
}
