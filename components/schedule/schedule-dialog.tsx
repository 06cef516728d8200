import { useState, type ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { CorrectionWarning } from '@/components/diff/correction'
import { Notice } from '@/components/ui/notice'
import { formatWithZone } from '@/lib/platform/time/format'
import { quoted } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { asShown, correctionAtRisk, replacing, takesCurrent } from '@/lib/publishing/schedules/situation'
import { RedateChoice } from './new-date'
import { OmissionsNotice } from './omissions-notice'
import { PlacementNotice, usePlacement } from './placement-notice'
import { TakedownDialog } from './takedown-dialog'
import { TimeDialog, type TimeDialogProps } from './time-dialog'
import { awaitingApproval, listNames } from './wording'

interface ScheduleDialogProps extends Pick<TimeDialogProps, 'initial' | 'needsApproval' | 'onClose' | 'children'> {
  /** The document, with the version that the viewer has seen. */
  document: {
    id: string
    versionId: string
    liveVersionId: string | null
    title: string
    formerPublishedAt: string | null
  }
  /** The schedule that it moves, as it was when the dialog opened. */
  moving?: ScheduleView
}

/** Schedules one document or, given the schedule that it has now, reschedules it. */
export function ScheduleDialog({ document, moving, ...dialog }: ScheduleDialogProps): ReactNode {
  // Fixed when the dialog opens, so that a version which a colleague saves meanwhile is refused and not armed unseen.
  const [seen] = useState(document)
  const [redate, setRedate] = useState(moving?.redate ?? false)
  const [at, setAt] = useState<string | null>(null)
  const placement = usePlacement(seen.id, at)
  const schedule = useAction('schedulePublish', {
    success: outcomeOf,
    inlineError: true,
    onSuccess: dialog.onClose,
  })
  return (
    <TimeDialog
      {...dialog}
      title={moving ? 'Reschedule publication' : 'Schedule publication'}
      submitLabel={moving ? 'Reschedule' : 'Schedule'}
      subject={quoted(seen.title)}
      from={moving?.publishAt}
      dating={<RedateChoice formerDate={seen.formerPublishedAt} checked={redate} onChange={setRedate} />}
      outcome={<PlacementNotice placement={placement} />}
      onTime={setAt}
      pending={schedule.isPending}
      error={schedule.error}
      onSubmit={(time) =>
        schedule.mutate({
          documentId: seen.id,
          expectedVersionId: seen.versionId,
          expectedLiveVersionId: seen.liveVersionId,
          previousVersionId: placement?.previousVersionId ?? undefined,
          ...replacing(moving),
          ...time,
          redate: redate && seen.formerPublishedAt !== null,
        })
      }
    />
  )
}

interface RescheduleDialogProps {
  /** The schedule as it was when the dialog opened, so that a colleague's change since then is refused. */
  schedule: ScheduleView
  /** The version on the viewer's screen, if it may be older than the schedule's current one. */
  versionId?: string
  onClose: () => void
}

export function RescheduleDialog({
  schedule,
  versionId = schedule.currentVersionId,
  onClose,
}: RescheduleDialogProps): ReactNode {
  const { documentId: id, title, kind, kept, editedBy, requireSecondApprover: needsApproval } = schedule
  const { liveVersionId, formerPublishedAt } = schedule
  const shared = { moving: schedule, initial: schedule.atOnce ? undefined : schedule, needsApproval, onClose }
  if (kind === 'unpublish') return <TakedownDialog {...shared} document={{ id, title }} />
  return (
    <ScheduleDialog {...shared} document={{ id, versionId, liveVersionId, title, formerPublishedAt }}>
      {takesCurrent(schedule) && (
        <Notice tone="warning">
          Rescheduling also confirms the current version
          {editedBy.length > 0 && `, with the edits by ${listNames(editedBy)}`}.
        </Notice>
      )}
      {kept && <Notice>Version {schedule.versionNumber} is kept, and is still the one that goes out.</Notice>}
      <CorrectionWarning
        documentId={id}
        correction={correctionAtRisk(schedule)}
        versionId={asShown(schedule).expectedVersionId}
      />
      <OmissionsNotice omissions={schedule.omissions} />
    </ScheduleDialog>
  )
}

function outcomeOf({ state, paused, backdated, publishAt, timeZone }: ScheduleView): string {
  const when = formatWithZone(publishAt, timeZone)
  if (state === 'needs_approval') return awaitingApproval(when)
  if (state === 'needs_reconfirm')
    return `Set for ${when}, but it needs re-confirmation, since what comes before it has changed`
  if (paused) return `Scheduled for ${when}, but publishing is paused`
  return backdated ? `Going live now, dated ${when}` : `Scheduled for ${when}`
}
