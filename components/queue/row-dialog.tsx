import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { ApprovalDialog } from '@/components/diff/approval-dialog'
import { ReviewDialog } from '@/components/diff/review-dialog'
import { CancelScheduleDialog } from '@/components/schedule/cancel-schedule-dialog'
import { RescheduleDialog } from '@/components/schedule/schedule-dialog'
import { cancelledNounOf, nounOf } from '@/components/schedule/wording'
import { Button, ButtonLink } from '@/components/ui/button'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { keyOf, takesCurrent } from '@/lib/publishing/schedules/situation'

export interface OpenRowDialog {
  dialog: 'review' | 'reschedule' | 'cancel'
  /** The schedule as it was when the dialog opened. */
  schedule: ScheduleView
}

interface RowDialogProps {
  opened: OpenRowDialog
  /** The rows as they are now. */
  latest: ScheduleView[]
  onOpen: (opened: OpenRowDialog | null) => void
}

/** A row's open dialog. It is rendered outside the row, which a refresh may take away while someone is still reading. */
export function RowDialog({ opened: { dialog, schedule }, latest, onOpen }: RowDialogProps): ReactNode {
  const { slug } = useDesk().workspace
  const close = (): void => onOpen(null)
  if (dialog === 'reschedule') return <RescheduleDialog schedule={schedule} onClose={close} />
  if (dialog === 'cancel') return <CancelScheduleDialog schedule={schedule} onClose={close} />

  const fresh = latest.find((each) => keyOf(each) === keyOf(schedule)) ?? schedule
  const Review = takesCurrent(schedule) ? ReviewDialog : ApprovalDialog
  return (
    <Review schedule={fresh} onClose={close}>
      {schedule.kind !== 'correct' && (
        <Button
          unavailable={fresh.actions.reschedule.unavailable}
          onClick={() => onOpen({ dialog: 'reschedule', schedule })}
        >
          Reschedule
        </Button>
      )}
      {nounOf(schedule) !== 'undo' && (
        <Button onClick={() => onOpen({ dialog: 'cancel', schedule })}>Cancel {cancelledNounOf(schedule)}</Button>
      )}
      <ButtonLink variant="ghost" href={`/w/${slug}/documents/${schedule.documentId}`}>
        Open in the editor
      </ButtonLink>
    </Review>
  )
}
