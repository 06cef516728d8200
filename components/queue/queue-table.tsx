import { Ban, CalendarClock } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { SelectCell, SelectPageCell } from '@/components/list/selection'
import type { Selection } from '@/components/list/use-selection'
import { KindBadge, ScheduleBadge } from '@/components/schedule/schedule-badges'
import { NOTHING_TO_UNPUBLISH, nounOf, RETRY_TOAST } from '@/components/schedule/wording'
import { Countdown, Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Cell, HeadCell, Row, RowLink, Table } from '@/components/ui/table'
import { plural, quoted } from '@/lib/platform/words'
import { isSplit, whatWaits } from '@/lib/publishing/schedules/approval-wording'
import { reviewAwaited } from '@/lib/publishing/schedules/available-actions'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { keyOf } from '@/lib/publishing/schedules/situation'
import type { OpenRowDialog } from './row-dialog'
import { SharedHeads } from './shared-heads'

interface RowProps {
  schedule: ScheduleView
  onOpen: (opened: OpenRowDialog) => void
}

interface QueueTableProps extends Pick<RowProps, 'onOpen'> {
  schedules: ScheduleView[]
  busy: boolean
  selection: Selection
}

/** Too narrow for columns, each row wraps its own cells. A second copy of them would pass 400 kB of HTML a page. */
const STACKED = cn(
  'max-xl:[&_:is(table,thead,tbody)]:block max-xl:[&_tr]:flex max-xl:[&_tr]:items-center max-xl:[&_th]:content-center',
  'max-xl:[&_td]:h-auto max-xl:[&_td]:p-0! max-xl:[&_td:first-child]:absolute',
  'max-xl:[&_td:first-child]:top-2.5 max-xl:[&_td:first-child]:left-4 md:max-xl:[&_td:first-child]:left-6',
)

export function QueueTable({ schedules, busy, selection, onOpen }: QueueTableProps): ReactNode {
  const head = (
    <>
      <SelectPageCell selection={selection} />
      <HeadCell>Title</HeadCell>
      <SharedHeads />
    </>
  )
  return (
    <div className={STACKED}>
      <Table label="Queue" head={head} busy={busy}>
        {schedules.map((schedule) => (
          <QueueRow key={keyOf(schedule)} schedule={schedule} selection={selection} onOpen={onOpen} />
        ))}
      </Table>
    </div>
  )
}

function QueueRow({ schedule, selection, onOpen }: RowProps & { selection: Selection }): ReactNode {
  const { documentId, title, publishAt, lastAuthorizedBy, lastError } = schedule
  const review = reviewAwaited(schedule) !== null
  const [key, noun] = [keyOf(schedule), nounOf(schedule)]
  const editors = schedule.editedBy.map(({ name }) => name).join(', ')
  const problem = lastError
    ? `${plural(schedule.attempts, 'attempt')} failed: ${lastError}`
    : noun !== 'undo' && schedule.actions.confirm?.unavailable

  return (
    <Row selected={selection.ids.has(key)} className="flex-wrap gap-x-3 gap-y-1.5 py-2.5 pr-4 pl-11 md:pl-13 xl:*:py-2">
      <SelectCell selection={selection} id={key} title={noun === 'publication' ? title : `the ${noun} of ${title}`} />
      <Cell className="min-w-0 basis-full">
        <div className="flex items-center gap-2">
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
          <KindBadge schedule={schedule} />
        </div>
        <p className="text-xs wrap-anywhere text-faint">
          <bdi>{schedule.collectionName}</bdi> · <bdi>{schedule.path}</bdi> ·{' '}
          {schedule.state === 'needs_approval' ? 'Requested' : 'Authorized'} by{' '}
          <bdi>{(schedule.approval?.textRequestedBy ?? lastAuthorizedBy).name}</bdi>
          {schedule.kept && <span className="text-muted"> · Version {schedule.versionNumber} is kept</span>}
          {schedule.versionTitle !== title && (
            <span className="text-muted">
              {' '}
              · Scheduled as <bdi>{quoted(schedule.versionTitle)}</bdi>
            </span>
          )}
          {editors && <span className="text-muted"> · Edited since by {editors}</span>}
        </p>
        {isSplit(schedule) && <p className="text-xs wrap-anywhere text-muted">{whatWaits(schedule)}</p>}
        {schedule.idle && <p className="text-xs text-muted">{NOTHING_TO_UNPUBLISH}</p>}
        {problem && <p className="line-clamp-3 text-xs wrap-anywhere text-danger">{problem}</p>}
      </Cell>
      <Cell>
        <ScheduleBadge schedule={schedule} />
      </Cell>
      <Cell className="whitespace-nowrap tabular-nums">
        {schedule.atOnce && review ? (
          `As soon as ${schedule.approval ? 'approved' : 'confirmed'}`
        ) : (
          <Instant at={publishAt} bare />
        )}
        <span className="block text-xs text-faint max-xl:hidden">
          {schedule.atOnce && review && 'Asked '}
          <Countdown at={publishAt} />
        </span>
      </Cell>
      <Cell className="sm:ml-auto">
        <RowButtons schedule={schedule} onOpen={onOpen} />
      </Cell>
    </Row>
  )
}

function RowButtons({ schedule, onOpen }: RowProps): ReactNode {
  const { actions } = schedule
  const retry = useAction('retrySchedule', { success: RETRY_TOAST })
  return (
    <div className="flex items-center justify-end gap-0.5">
      {reviewAwaited(schedule) && (
        <Button size="sm" className="mr-1" onClick={() => onOpen({ dialog: 'review', schedule })}>
          {actions.confirm ? 'Review and confirm' : schedule.ownRequest ? 'Review' : 'Review and approve'}
        </Button>
      )}
      {actions.retry && (
        <Button
          size="sm"
          className="mr-1"
          pending={retry.isPending}
          unavailable={actions.retry.unavailable}
          onClick={() => retry.mutate({ documentId: schedule.documentId, kind: schedule.kind })}
        >
          Retry
        </Button>
      )}
      <Button
        variant="ghost"
        size="icon"
        aria-label="Reschedule"
        unavailable={actions.reschedule.unavailable}
        onClick={() => onOpen({ dialog: 'reschedule', schedule })}
      >
        <CalendarClock />
      </Button>
      <Button variant="ghost" size="icon" aria-label="Cancel" onClick={() => onOpen({ dialog: 'cancel', schedule })}>
        <Ban />
      </Button>
    </div>
  )
}
