'use client'

import { CalendarClock, CalendarX } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { SelectCell, SelectPageCell } from '@/components/list/selection'
import type { Selection } from '@/components/list/use-selection'
import { useScheduleActions } from '@/components/schedule/schedule-actions'
import { Countdown, Instant, ZoneName } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { plural } from '@/components/ui/plural'
import { StateBadge } from '@/components/ui/state-badge'
import { Cell, HeadCell, Row, RowLink, Table } from '@/components/ui/table'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'
import { offersFor, situationOf } from '@/lib/scheduling/situation'
import type { Opened } from './row-dialog'

interface RowProps {
  schedule: ScheduleView
  onOpen: (opened: Opened) => void
}

interface QueueTableProps extends Pick<RowProps, 'onOpen'> {
  schedules: ScheduleView[]
  busy: boolean
  selection: Selection
}

export function QueueTable({ schedules, busy, selection, onOpen }: QueueTableProps): ReactNode {
  const head = (
    <>
      <SelectPageCell selection={selection} />
      <HeadCell>Title</HeadCell>
      <HeadCell className="w-47 truncate max-xl:hidden">
        Time (<ZoneName />)
      </HeadCell>
      <HeadCell className="w-47 max-xl:hidden">State</HeadCell>
      <HeadCell className="w-44 max-xl:hidden">Authorized by</HeadCell>
      <HeadCell className="w-62 max-sm:hidden">
        <span className="sr-only">Actions</span>
      </HeadCell>
    </>
  )
  return (
    <Table label="Queue" head={head} busy={busy}>
      {schedules.map((schedule) => (
        <QueueRow key={schedule.documentId} schedule={schedule} selection={selection} onOpen={onOpen} />
      ))}
    </Table>
  )
}

/** Whether its row opens the changes to review, rather than the editor. */
export function needsReview(schedule: ScheduleView): boolean {
  return offersFor(situationOf(schedule)).some((offer) => offer === 'confirm' || offer === 'approve')
}

function QueueRow({ schedule, selection, onOpen }: RowProps & { selection: Selection }): ReactNode {
  const { documentId, title, publishAt, lastAuthorizedBy, lastError } = schedule
  const review = needsReview(schedule)
  const badge = <StateBadge state={situationOf(schedule) === 'overdue' ? 'overdue' : schedule.state} />
  const editors = schedule.editedBy.map(({ name }) => name).join(', ')
  const trouble = lastError ? `${plural(schedule.attempts, 'attempt')} failed: ${lastError}` : schedule.blocker

  return (
    <Row selected={selection.ids.has(documentId)} className="*:py-2">
      <SelectCell selection={selection} id={documentId} title={title} />
      <Cell>
        <RowLink
          data-row-title
          href={`/w/${useDesk().workspace.slug}/documents/${documentId}`}
          aria-haspopup={review ? 'dialog' : undefined}
          onNavigate={(event) => {
            if (!review) return
            event.preventDefault()
            onOpen({ dialog: 'review', schedule })
          }}
        >
          {title}
        </RowLink>
        <p className="truncate text-xs text-faint">
          <bdi>{schedule.collectionName}</bdi>
          <span className="xl:hidden">
            {' '}
            · Authorized by {lastAuthorizedBy.name}
            {editors && ` · Edited by ${editors}`}
          </span>
        </p>
        {trouble && <p className="line-clamp-2 text-xs wrap-anywhere text-danger">{trouble}</p>}
        <div className="mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted xl:hidden">
          {badge}
          <Instant at={publishAt} />
        </div>
        <div className="mt-2 flex sm:hidden">
          <RowButtons schedule={schedule} onOpen={onOpen} />
        </div>
      </Cell>
      <Cell className="whitespace-nowrap tabular-nums max-xl:hidden">
        <Instant at={publishAt} bare />
        <Countdown at={publishAt} className="block text-xs text-faint" />
      </Cell>
      <Cell className="max-xl:hidden">{badge}</Cell>
      <Cell className="max-xl:hidden">
        <p className="truncate">{lastAuthorizedBy.name}</p>
        {editors && <p className="truncate text-xs text-faint">Edited since by {editors}</p>}
      </Cell>
      <Cell className="max-sm:hidden">
        <div className="flex justify-end">
          <RowButtons schedule={schedule} onOpen={onOpen} />
        </div>
      </Cell>
    </Row>
  )
}

function RowButtons({ schedule, onOpen }: RowProps): ReactNode {
  const retry = useAction(useScheduleActions().retry, { success: 'It will be tried with the next sweep' })
  return (
    <div className="flex items-center gap-0.5">
      {needsReview(schedule) && (
        <Button size="sm" className="mr-1" onClick={() => onOpen({ dialog: 'review', schedule })}>
          Review and confirm
        </Button>
      )}
      {offersFor(situationOf(schedule)).includes('retry') && (
        <Button
          size="sm"
          className="mr-1"
          pending={retry.isPending}
          onClick={() => retry.mutate({ documentId: schedule.documentId })}
        >
          Retry
        </Button>
      )}
      <Button
        variant="ghost"
        size="icon"
        aria-label="Reschedule"
        onClick={() => onOpen({ dialog: 'reschedule', schedule })}
      >
        <CalendarClock />
      </Button>
      <Button variant="ghost" size="icon" aria-label="Cancel" onClick={() => onOpen({ dialog: 'cancel', schedule })}>
        <CalendarX />
      </Button>
    </div>
  )
}
