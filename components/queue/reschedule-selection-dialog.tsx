import { useState, type ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { TimeDialog, type ChosenTime } from '@/components/schedule/time-dialog'
import {
  describeForecast,
  ONCE_APPROVED,
  sentenceOf,
  whenOf,
  type ChangeCounts,
  type ChangeWording,
} from '@/components/schedule/wording'
import { useFromNow } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Notice } from '@/components/ui/notice'
import { plural } from '@/lib/platform/words'
import { whyUnavailable } from '@/lib/publishing/schedules/available-actions'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { asShown, takesCurrent } from '@/lib/publishing/schedules/situation'
import { SelectedSchedules, selectionActionOptions, type SelectionDialogProps } from './selection-dialog'

export function RescheduleSelectionDialog({ schedules, onDone, onClose }: SelectionDialogProps): ReactNode {
  const reschedule = useAction('rescheduleSelection', {
    inlineError: true,
    ...selectionActionOptions('rescheduled', onDone),
  })
  const [time, setTime] = useState<ChosenTime>()
  const [previewing, setPreviewing] = useState(false)
  const taken = schedules.filter((schedule) => !whySkipped(schedule))
  const suspended = taken.filter(takesCurrent).length
  const asking = taken.filter(({ requireSecondApprover }) => requireSecondApprover).length
  const change = forecastFor(taken)
  const coming = taken[useFromNow((now) => taken.findIndex(({ publishAt }) => Date.parse(publishAt) > now))]
  const title = `Reschedule ${plural(taken.length, 'page')}`

  if (!time || !previewing) {
    const preview = (chosen: ChosenTime): void => {
      setTime(chosen)
      setPreviewing(true)
    }
    return (
      <TimeDialog
        title={title}
        {...change}
        submitLabel="Preview"
        initial={time ?? coming}
        onSubmit={preview}
        onClose={onClose}
      />
    )
  }
  return (
    <ConfirmDialog
      title={title}
      description={sentenceOf(change, whenOf(time, change))}
      size="lg"
      confirmLabel={time.backdate && !change.condition ? 'Back-date and publish' : 'Reschedule'}
      unavailable={taken.length === 0 && 'None of these can be rescheduled.'}
      pending={reschedule.isPending}
      error={reschedule.error}
      onConfirm={() => reschedule.mutate({ schedules: taken.map(asShown), ...time })}
      onClose={() => setPreviewing(false)}
    >
      {suspended > 0 && (
        <Notice tone="warning">
          Rescheduling also confirms the current version of {plural(suspended, 'suspended page')}.
        </Notice>
      )}
      {asking > 0 && (
        <Notice tone="warning">A second person must approve the new time of {plural(asking, 'page')}.</Notice>
      )}
      <SelectedSchedules
        schedules={schedules}
        whySkipped={whySkipped}
        detailOf={({ publishAt }) => (
          <>
            From <Instant at={publishAt} />
          </>
        )}
      />
    </ConfirmDialog>
  )
}

function whySkipped(schedule: ScheduleView): string | null {
  return whyUnavailable(schedule, 'reschedule', { inSelection: true })
}

function forecastFor(schedules: ScheduleView[]): ChangeWording {
  const tally = (asks: boolean): ChangeCounts => {
    const counted = schedules.filter(({ idle, requireSecondApprover }) => !idle && requireSecondApprover === asks)
    const removals = counted.filter(({ removes }) => removes).length
    return { publications: counted.length - removals, removals }
  }
  const idle = schedules.filter((schedule) => schedule.idle).length
  return describeForecast({ ready: tally(false), waiting: tally(true), idle }, ONCE_APPROVED)
}
