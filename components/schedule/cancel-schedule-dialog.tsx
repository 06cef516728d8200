'use client'

import type { ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { Instant } from '@/components/time/instant'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { capitalized, quoted } from '@/lib/core/words'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'
import { useScheduleActions } from './schedule-actions'
import { cancelledNounOf, nounOf, verbOf } from './wording'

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
  // A toast, since a refusal here means that the schedule is gone, and this dialog with it.
  const cancel = useAction(useScheduleActions().cancel, {
    success: `${capitalized(what)} cancelled`,
    onSuccess: onClose,
  })
  return (
    <ConfirmDialog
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
      pending={cancel.isPending}
      onConfirm={() => cancel.mutate({ documentId, kind })}
      onClose={onClose}
    />
  )
}
