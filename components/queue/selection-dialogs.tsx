'use client'

import { useState, type ReactNode } from 'react'
import { useAction, type ActionOptions } from '@/components/data/use-action'
import { OWN_REQUEST } from '@/components/diff/approval-dialog'
import { OutcomeList } from '@/components/list/outcome'
import { TimeDialog, type ChosenTime } from '@/components/schedule/time-dialog'
import { changeOf, ONCE_APPROVED } from '@/components/schedule/wording'
import { useFromNow, useHasPassed } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Notice } from '@/components/ui/notice'
import { plural } from '@/components/ui/plural'
import type { SelectionResult } from '@/lib/scheduling/act-on-schedules'
import { ERASES_CORRECTION } from '@/lib/scheduling/armable'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'
import { asShown, keyOf } from '@/lib/scheduling/situation'
import { formatWithZone } from '@/lib/time/format'
import type { SelectionActions } from './queue-selection'
import { needsReview } from './queue-table'
import { SelectedSchedule } from './selected-schedule'

interface SelectionDialogProps {
  schedules: ScheduleView[]
  actions: SelectionActions
  onDone: (result: SelectionResult) => void
  onClose: () => void
}

function reporting<Input>(verb: string, onDone: SelectionDialogProps['onDone']): ActionOptions<Input, SelectionResult> {
  return {
    inlineError: true,
    success: ({ changed, skipped }) => (skipped.length > 0 ? '' : `${plural(changed, 'schedule')} ${verb}`),
    onSuccess: onDone,
  }
}

export function ConfirmSelectionDialog({ schedules, actions, onDone, onClose }: SelectionDialogProps): ReactNode {
  const approving = schedules.filter(needsReview).every(({ state }) => state === 'needs_approval')
  const [label, done] = approving ? ['Approve', 'approved'] : ['Confirm', 'confirmed']
  const confirm = useAction(actions.confirmSelection, reporting(done, onDone))
  const taken = schedules.filter((schedule) => !whyNotConfirmed(schedule))
  const mixed = taken.some(({ state }) => state === 'needs_approval')
  const asking = taken.filter((each) => each.state === 'needs_reconfirm' && each.requireSecondApprover)
  const past = useFromNow(
    (now) => taken.filter((each) => !asking.includes(each) && !each.atOnce && Date.parse(each.publishAt) <= now).length,
  )
  return (
    <ConfirmDialog
      title={`${label} ${plural(taken.length, 'schedule')}?`}
      description={
        approving
          ? 'Each change will be made as it was requested, at the time beside it.'
          : mixed
            ? 'Each suspended page will go live with its edits, and each request will be approved, for the time beside it.'
            : 'Each page will go live as it is now, with the edits made since it was authorized, at the time beside it.'
      }
      size="lg"
      confirmLabel={label}
      unavailable={taken.length === 0 && `None of these can be ${done}.`}
      pending={confirm.isPending}
      error={confirm.error}
      onConfirm={() => confirm.mutate({ schedules: taken.map(asShown) })}
      onClose={onClose}
    >
      {past > 0 && (
        <Notice tone="warning">
          The time has passed for {plural(past, 'page')}, which {mixed ? 'will change' : 'confirming publishes'} now.
        </Notice>
      )}
      {asking.length > 0 && (
        <Notice>
          {plural(asking.length, 'page')} will go out only {ONCE_APPROVED}.
        </Notice>
      )}
      <OutcomeList label="Selected schedules">
        {schedules.map((schedule) => (
          <SelectedSchedule
            key={keyOf(schedule)}
            schedule={schedule}
            skipped={whyNotConfirmed(schedule)}
            detail={schedule.atOnce ? 'At once' : <When at={schedule.publishAt} />}
          />
        ))}
      </OutcomeList>
    </ConfirmDialog>
  )
}

export function RescheduleSelectionDialog({ schedules, actions, onDone, onClose }: SelectionDialogProps): ReactNode {
  const reschedule = useAction(actions.rescheduleSelection, reporting('rescheduled', onDone))
  const [time, setTime] = useState<ChosenTime>()
  const [previewing, setPreviewing] = useState(false)
  const taken = schedules.filter((schedule) => !whyNotMoved(schedule))
  const suspended = taken.filter(({ state }) => state === 'needs_reconfirm').length
  const asking = taken.filter(({ requireSecondApprover }) => requireSecondApprover).length
  const change = changeOf({ pageCount: taken.length, removals: taken.filter(({ removes }) => removes).length })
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
      description={`${change.subject} will ${change.verb} ${time.backdate ? 'now, dated' : 'on'} ${formatWithZone(time.publishAt, time.timeZone)}.`}
      size="lg"
      confirmLabel={time.backdate ? 'Back-date and publish' : 'Reschedule'}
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
      <OutcomeList label="Selected schedules">
        {schedules.map((schedule) => (
          <SelectedSchedule
            key={keyOf(schedule)}
            schedule={schedule}
            skipped={whyNotMoved(schedule)}
            detail={
              <>
                From <Instant at={schedule.publishAt} />
              </>
            }
          />
        ))}
      </OutcomeList>
    </ConfirmDialog>
  )
}

export function CancelSelectionDialog({ schedules, actions, onDone, onClose }: SelectionDialogProps): ReactNode {
  const cancel = useAction(actions.cancelSelection, reporting('cancelled', onDone))
  return (
    <ConfirmDialog
      title={`Cancel ${plural(schedules.length, 'schedule')}?`}
      description={`${schedules.every(({ kind }) => kind === 'publish') ? 'These pages will not go live.' : 'These pages will stay on the site, or off it, as they are now.'} Their text stays as it is.`}
      size="md"
      confirmLabel={`Cancel ${plural(schedules.length, 'schedule')}`}
      destructive
      pending={cancel.isPending}
      error={cancel.error}
      onConfirm={() => cancel.mutate({ schedules: schedules.map(asShown) })}
      onClose={onClose}
    >
      <OutcomeList label="Selected schedules">
        {schedules.map((schedule) => (
          <SelectedSchedule
            key={keyOf(schedule)}
            schedule={schedule}
            detail={<Instant at={schedule.publishAt} />}
            bare
          />
        ))}
      </OutcomeList>
    </ConfirmDialog>
  )
}

function When({ at }: { at: string }): ReactNode {
  return useHasPassed(at) ? 'Now: its time has passed' : <Instant at={at} />
}

function whyNotConfirmed(schedule: ScheduleView): string | null {
  if (schedule.state === 'armed') return 'It needs no confirming.'
  if (schedule.state === 'needs_reconfirm') return schedule.blocker ?? (schedule.correctedFromId && ERASES_CORRECTION)
  if (schedule.ownRequest) return OWN_REQUEST
  return schedule.revertsId ? 'An undo is approved whole, on Deploy.' : null
}

function whyNotMoved({ kind, state, kept, correctedFromId, blocker, keepBlocker }: ScheduleView): string | null {
  if (kind === 'correct') return 'A correction or an undo has no time to change.'
  if (state === 'needs_reconfirm' && correctedFromId) return ERASES_CORRECTION
  return kept ? keepBlocker : blocker
}
