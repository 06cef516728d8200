'use client'

import { useState, type ReactNode } from 'react'
import { useAction, type ActionOptions } from '@/components/data/use-action'
import { VersionDiff } from '@/components/diff/version-diff'
import { Outcome, OutcomeList } from '@/components/list/outcome'
import { TimeDialog, type ChosenTime } from '@/components/schedule/time-dialog'
import { useFromNow, useHasPassed } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Notice } from '@/components/ui/notice'
import { plural } from '@/components/ui/plural'
import type { SelectionResult } from '@/lib/scheduling/act-on-schedules'
import type { ShownSchedule } from '@/lib/scheduling/confirm-schedule'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'
import { formatWithZone } from '@/lib/time/format'
import type { SelectionActions } from './queue-selection'
import { needsReview } from './queue-table'

interface SelectionDialogProps {
  schedules: ScheduleView[]
  actions: SelectionActions
  onDone: (result: SelectionResult) => void
  onClose: () => void
}

function pinned(schedules: ScheduleView[]): ShownSchedule[] {
  return schedules.map(({ documentId, currentVersionId, publishAt }) => ({
    documentId,
    expectedVersionId: currentVersionId,
    expectedPublishAt: publishAt,
  }))
}

function reporting<Input>(verb: string, onDone: SelectionDialogProps['onDone']): ActionOptions<Input, SelectionResult> {
  return {
    inlineError: true,
    success: ({ changed, skipped }) => (skipped.length > 0 ? '' : `${plural(changed, 'schedule')} ${verb}`),
    onSuccess: onDone,
  }
}

export function ConfirmSelectionDialog({ schedules, actions, onDone, onClose }: SelectionDialogProps): ReactNode {
  const confirm = useAction(actions.confirmSelection, reporting('confirmed', onDone))
  const whySkipped = (schedule: ScheduleView): string | null =>
    needsReview(schedule) ? schedule.blocker : 'It needs no confirming.'
  const taken = schedules.filter((schedule) => !whySkipped(schedule))
  const past = useFromNow((now) => taken.filter(({ publishAt }) => Date.parse(publishAt) <= now).length)
  return (
    <ConfirmDialog
      title={`Confirm ${plural(taken.length, 'schedule')}?`}
      description="Each page will go live as it is now, with the edits made since it was authorized, at the time beside it."
      size="lg"
      confirmLabel="Confirm"
      unavailable={taken.length === 0 && 'None of these can be confirmed.'}
      pending={confirm.isPending}
      error={confirm.error}
      onConfirm={() => confirm.mutate({ schedules: pinned(taken) })}
      onClose={onClose}
    >
      {past > 0 && (
        <Notice tone="warning">The time has passed for {plural(past, 'page')}, which confirming publishes now.</Notice>
      )}
      <OutcomeList label="Selected schedules">
        {schedules.map((schedule) => (
          <Arming
            key={schedule.documentId}
            schedule={schedule}
            skipped={whySkipped(schedule)}
            detail={<When at={schedule.publishAt} />}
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
  const taken = schedules.filter(({ blocker }) => !blocker)
  const suspended = taken.filter(needsReview).length
  const title = `Reschedule ${plural(taken.length, 'page')}`

  if (!time || !previewing) {
    const preview = (chosen: ChosenTime): void => {
      setTime(chosen)
      setPreviewing(true)
    }
    return (
      <TimeDialog
        title={title}
        subject={plural(taken.length, 'page')}
        submitLabel="Preview"
        initial={time ?? schedules[0]}
        onSubmit={preview}
        onClose={onClose}
      />
    )
  }
  return (
    <ConfirmDialog
      title={title}
      description={`${plural(taken.length, 'page')} will go live ${time.backdate ? 'now, dated' : 'on'} ${formatWithZone(time.publishAt, time.timeZone)}.`}
      size="lg"
      confirmLabel={time.backdate ? 'Back-date and publish' : 'Reschedule'}
      unavailable={taken.length === 0 && 'None of these can be rescheduled.'}
      pending={reschedule.isPending}
      error={reschedule.error}
      onConfirm={() => reschedule.mutate({ schedules: pinned(taken), ...time })}
      onClose={() => setPreviewing(false)}
    >
      {suspended > 0 && (
        <Notice tone="warning">
          Rescheduling also confirms the current version of {plural(suspended, 'suspended page')}.
        </Notice>
      )}
      <OutcomeList label="Selected schedules">
        {schedules.map((schedule) => (
          <Arming
            key={schedule.documentId}
            schedule={schedule}
            skipped={schedule.blocker}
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
      description="These pages will not go live. Their text stays as it is."
      size="md"
      confirmLabel={`Cancel ${plural(schedules.length, 'schedule')}`}
      destructive
      pending={cancel.isPending}
      error={cancel.error}
      onConfirm={() => cancel.mutate({ schedules: pinned(schedules) })}
      onClose={onClose}
    >
      <OutcomeList label="Selected schedules">
        {schedules.map(({ documentId, title, publishAt }) => (
          <Outcome key={documentId} title={title} detail={<Instant at={publishAt} />} />
        ))}
      </OutcomeList>
    </ConfirmDialog>
  )
}

function When({ at }: { at: string }): ReactNode {
  return useHasPassed(at) ? 'Now: its time has passed' : <Instant at={at} />
}

/** A page that is about to be armed, with the edits that would ride along one press away. */
function Arming({
  schedule,
  skipped,
  detail,
}: {
  schedule: ScheduleView
  skipped: string | null
  detail: ReactNode
}): ReactNode {
  const [open, setOpen] = useState(false)
  const { documentId, versionId, currentVersionId, title, editedBy } = schedule
  return (
    <Outcome title={title} skipped={skipped} detail={detail}>
      {!skipped && versionId !== currentVersionId && (
        <Button
          variant="ghost"
          size="sm"
          className="-ml-2.5 max-w-full font-normal"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {open ? 'Hide' : 'Show'} the edits by {editedBy.map(({ name }) => name).join(', ')}
        </Button>
      )}
      {open && (
        <div className="my-2">
          <VersionDiff documentId={documentId} fromVersionId={versionId} toVersionId={currentVersionId} />
        </div>
      )}
    </Outcome>
  )
}
