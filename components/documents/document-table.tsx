import { Layers } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { SelectCell, SelectPageCell } from '@/components/list/selection'
import type { Selection } from '@/components/list/use-selection'
import { ScheduleBadge } from '@/components/schedule/schedule-badges'
import { useFromNow } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { Avatar } from '@/components/ui/avatar'
import { StateBadge } from '@/components/ui/state-badge'
import { Cell, HeadCell, Row, RowLink, Table } from '@/components/ui/table'
import type { DocumentSummary } from '@/lib/content/documents/document-view'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { formatDuration } from '@/lib/platform/time/format'
import { MINUTE_MS } from '@/lib/platform/time/wall-time'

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
        const { id, title, set, schedule, takedown } = document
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
              </div>
              <div className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted empty:hidden lg:hidden">
                <span className="sm:hidden">
                  <StatusBadges document={document} />
                </span>
                {schedule && <Instant at={schedule.publishAt} />}
                {takedown && (
                  <span>
                    Until <Instant at={takedown.unpublishAt} />
                  </span>
                )}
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
                {schedule && <Instant at={schedule.publishAt} bare />}
                {takedown && (
                  <span className="block text-xs text-faint">
                    Until <Instant at={takedown.unpublishAt} bare />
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

/** Badges for whether the document is live, and for its current version's status or schedule. */
function StatusBadges({ document: { status, liveVersionId, schedule } }: { document: DocumentSummary }): ReactNode {
  return (
    <span className="flex gap-1.5">
      {liveVersionId && status !== 'published' && <StateBadge state="live" />}
      {schedule ? <ScheduleBadge schedule={schedule} /> : <StateBadge state={status} />}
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
