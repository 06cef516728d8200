import type { ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { Instant } from '@/components/time/instant'
import { capitalized, quoted } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { asSeen } from '@/lib/publishing/schedules/situation'
import { cancelledNounOf, nounOf, verbOf } from './wording'

/** `schedule` must be as it was when the dialog opened, so that a colleague's change since then is refused. */
export function CancelScheduleDialog({
  schedule,
  onClose,
}: {
  schedule: ScheduleView
  onClose: () => void
}): ReactNode {
  const { documentId, kind, title, publishAt, atOnce } = schedule
  const noun = nounOf(schedule)
  const what = cancelledNounOf(schedule)
  return (
    <ActionDialog
      title={noun === 'undo' ? 'Leave this page out of the undo?' : `Cancel this ${what}?`}
      description={
        <>
          <bdi>{quoted(title)}</bdi> will not {verbOf(schedule)}
          {!atOnce && (
            <>
              {' on '}
              <Instant at={publishAt} />
            </>
          )}
          . {noun === 'correction' ? 'The corrected text stays in its history.' : 'Its text stays as it is.'}
        </>
      }
      confirmLabel={noun === 'undo' ? 'Leave it out' : `Cancel ${what}`}
      dismissLabel={`Keep ${what}`}
      destructive
      action="cancelSchedule"
      input={{ documentId, kind, ...asSeen(schedule) }}
      success={`${capitalized(what)} cancelled`}
      onClose={onClose}
    />
  )
}
