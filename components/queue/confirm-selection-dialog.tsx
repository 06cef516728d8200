import type { ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { PauseNotice, useIsPaused } from '@/components/schedule/pause-notice'
import { ONCE_APPROVED } from '@/components/schedule/wording'
import { useFromNow, useHasPassed } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { Notice } from '@/components/ui/notice'
import { plural } from '@/lib/platform/words'
import { reviewAwaited, whyUnavailable } from '@/lib/publishing/schedules/available-actions'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { asShown, takesCurrent } from '@/lib/publishing/schedules/situation'
import { SelectedSchedules, selectionActionOptions, type SelectionDialogProps } from './selection-dialog'

export function ConfirmSelectionDialog({ schedules, onDone, onClose }: SelectionDialogProps): ReactNode {
  const approving = !schedules.some(({ actions }) => actions.confirm)
  const [label, done] = approving ? ['Approve', 'approved'] : ['Confirm', 'confirmed']
  const taken = schedules.filter((schedule) => !whySkipped(schedule))
  const mixed = !taken.every(takesCurrent)
  const paused = useIsPaused()
  const asking = taken.filter((each) => each.actions.confirm && each.requireSecondApprover)
  const halfway = taken.filter(({ approval }) => approval?.accepts === 'text')
  const byHand = taken.filter((each) => each.atOnce && !asking.includes(each) && !halfway.includes(each))
  const past = useFromNow(
    (now) =>
      taken.filter(
        (each) =>
          !asking.includes(each) && !halfway.includes(each) && !each.atOnce && Date.parse(each.publishAt) <= now,
      ).length,
  )
  return (
    <ActionDialog
      title={`${label} ${plural(taken.length, 'schedule')}?`}
      description={
        approving
          ? 'Each change will be made as it was requested, at the time beside it.'
          : mixed
            ? 'Each suspended page will go live with its edits, and each other change will be made as it stands, at the time beside it.'
            : 'Each page will go live as it is now, with the edits made since it was authorized, at the time beside it.'
      }
      size="lg"
      confirmLabel={label}
      unavailable={taken.length === 0 && `None of these can be ${done}.`}
      action="confirmSelection"
      input={{ schedules: taken.map(asShown) }}
      {...selectionActionOptions(done, onDone)}
      onClose={onClose}
    >
      {taken.some(({ atOnce }) => !atOnce) && <PauseNotice passed={past > 0} />}
      {byHand.length > 0 && paused && (
        <Notice tone="warning">
          {plural(byHand.length, 'change goes', 'changes go')} out at once all the same, since a pause does not stop
          what was asked for by hand.
        </Notice>
      )}
      {past > 0 && !paused && (
        <Notice tone="warning">
          The time has passed for {plural(past, 'page')}, which {mixed ? 'will change' : 'confirming publishes'} now.
        </Notice>
      )}
      {asking.length > 0 && (
        <Notice>
          {plural(asking.length, 'page')} will go out only {ONCE_APPROVED}.
        </Notice>
      )}
      {halfway.length > 0 && (
        <Notice>
          You chose the time of {plural(halfway.length, 'page')}, so there you accept only the text. Someone else must
          then accept the time.
        </Notice>
      )}
      <SelectedSchedules
        schedules={schedules}
        whySkipped={whySkipped}
        detailOf={({ atOnce, publishAt }) => (atOnce ? 'At once' : <DueTime at={publishAt} />)}
      />
    </ActionDialog>
  )
}

function whySkipped(schedule: ScheduleView): string | null {
  return whyUnavailable(schedule, reviewAwaited(schedule) ?? 'confirm', { inSelection: true })
}

function DueTime({ at }: { at: string }): ReactNode {
  return useHasPassed(at) ? 'Its time has passed' : <Instant at={at} />
}
