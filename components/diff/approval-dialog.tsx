import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import { PauseNotice, useIsPaused } from '@/components/schedule/pause-notice'
import { awaitingApproval, nounOf, verbOf } from '@/components/schedule/wording'
import { useHasPassed } from '@/components/time/clock'
import { Countdown, Instant } from '@/components/time/instant'
import { Button, ButtonLink } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { capitalized, quoted } from '@/lib/platform/words'
import { isSplit, subjectOf, whatWaits, whyNotOwn } from '@/lib/publishing/schedules/approval-wording'
import { whyUnavailable } from '@/lib/publishing/schedules/available-actions'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { asShown, comparisonOf, correctionAtRisk } from '@/lib/publishing/schedules/situation'
import { BaseChange } from './base-change'
import { BlockerNotice } from './blocker-notice'
import { useLacksCorrection } from './correction'
import { ReadersChange } from './readers-change'
import type { ReviewDialogProps } from './review-dialog'
import { useShownSchedule } from './use-shown-schedule'
import { useVersionPair } from './version-diff'

/**
 * Shows all that would change for readers, and agrees to exactly the version and the instant shown: as a second person,
 * or by confirming a suspended schedule that keeps its own version.
 */
export function ApprovalDialog({ schedule, onClose, children }: ReviewDialogProps): ReactNode {
  const { slug } = useDesk().workspace
  const { shown, setShown, followMerge } = useShownSchedule(schedule)
  const { documentId, versionId, revertsId, deploymentId } = shown
  const comparison = comparisonOf(shown)
  const pair = useVersionPair({ documentId, toVersionId: '', ...comparison }, comparison !== null)
  const base = { documentId, versionId: comparison?.toVersionId ?? versionId, correction: correctionAtRisk(shown) }
  const erases = useLacksCorrection(base).lacking
  const passed = useHasPassed(shown.publishAt)
  const approve = useAction('confirmSchedule', {
    inlineError: true,
    success: (result) => outcomeOf(shown, result),
    onSuccess: onClose,
  })

  const settled = whySettled(shown, schedule)
  const changed =
    ((!shown.removes &&
      (schedule.versionId !== versionId ||
        schedule.liveVersionId !== shown.liveVersionId ||
        schedule.previousVersionId !== shown.previousVersionId)) ||
      schedule.fingerprint !== shown.fingerprint) &&
    `The ${shown.approval ? 'request' : 'schedule'} changed while you were reading.`
  const blocker = whyUnavailable(schedule, shown.approval ? 'approve' : 'confirm')
  const unavailable = settled || changed || blocker || (comparison && !pair.data && 'The changes have not loaded yet.')

  const footer = (
    <>
      <div className="flex grow flex-wrap gap-2">{children}</div>
      <Button onClick={onClose}>Not now</Button>
      {revertsId && deploymentId ? (
        <ButtonLink variant="primary" href={`/w/${slug}/deployments?deployment=${deploymentId}`}>
          Open the whole undo
        </ButtonLink>
      ) : (
        <Button
          type="submit"
          variant={erases ? 'danger' : 'primary'}
          pending={approve.isPending}
          unavailable={unavailable}
        >
          {erases ? `${labelOf(shown)} without the change` : labelOf(shown)}
        </Button>
      )}
    </>
  )
  return (
    <Dialog
      title={`${shown.approval ? 'Approve' : 'Confirm'} this ${nounOf(shown)}`}
      description={<Outcome schedule={shown} passed={passed} />}
      size={comparison ? 'lg' : 'md'}
      onClose={onClose}
      onSubmit={() =>
        approve.mutate({ ...asShown(shown), ...(shown.removes && { expectedVersionId: schedule.versionId }) })
      }
      footer={footer}
    >
      {settled && <Notice>{settled}</Notice>}
      {changed && !settled && (
        <Notice tone="warning" actions={<Button onClick={() => setShown(schedule)}>Show the latest</Button>}>
          {changed}
        </Notice>
      )}
      {blocker && !shown.approval && !shown.removes && !settled && !changed && (
        <BlockerNotice schedule={schedule} versionId={versionId} status={pair.data?.to.status} reason={blocker} />
      )}
      {approve.error && !settled && !changed && <Notice tone="danger">{approve.error.message}</Notice>}
      {!shown.atOnce && <PauseNotice passed={passed} />}
      <OmissionsNotice omissions={shown.omissions} />
      {/* Focus starts on the changes, so that the arrow keys scroll them and a stray Enter approves nothing. */}
      <div role="group" aria-label="Changes" tabIndex={0} data-autofocus className="flex flex-col gap-3 outline-none">
        <BaseChange {...base} schedule={shown} onMerged={followMerge} />
        <p className="text-muted">
          {whoAsked(shown)}
          {shown.kind === 'publish' && shown.formerPublishedAt && !shown.backdated && (
            <>
              {shown.redate ? ' It takes a new date, in place of ' : ' It keeps its earlier date, '}
              <Instant at={shown.formerPublishedAt} />.
            </>
          )}
        </p>
        {comparison && <ReadersChange schedule={shown} pair={{ documentId, ...comparison }} />}
      </div>
    </Dialog>
  )
}

function Outcome({ schedule, passed }: { schedule: ScheduleView; passed: boolean }): ReactNode {
  const { title, publishAt, atOnce, backdated } = schedule
  const paused = useIsPaused()
  const when = <Instant at={publishAt} className="font-medium text-ink" />
  return (
    <>
      Once {conditionOf(schedule)}, <bdi>{quoted(title)}</bdi> will {verbOf(schedule)}{' '}
      {atOnce ? (
        'at once'
      ) : passed ? (
        <>
          {paused ? 'when someone confirms it after the pause' : 'at once'},{' '}
          {backdated ? 'dated' : 'having been due on'} {when}
        </>
      ) : (
        <>
          on {when}, <Countdown at={publishAt} />
        </>
      )}
      .
    </>
  )
}

function conditionOf(schedule: ScheduleView): string {
  const { approval, requireSecondApprover } = schedule
  if (!approval) return requireSecondApprover ? 'confirmed, and approved by a second person' : 'confirmed'
  return approval.accepts === 'text' ? `you accept ${subjectOf(schedule)} and someone else the time` : 'approved'
}

function labelOf(schedule: ScheduleView): string {
  if (!schedule.approval) return 'Confirm'
  const { accepts } = schedule.approval
  return accepts === 'text' ? `Accept ${subjectOf(schedule)}` : accepts === 'time' ? 'Accept the time' : 'Approve'
}

function whoAsked(schedule: ScheduleView): string | null {
  const { suspension, ownRequest, lastAuthorizedBy } = schedule
  if (suspension) return `Authorized by ${lastAuthorizedBy.name}. ${suspension.reason}`
  if (ownRequest) return whyNotOwn(schedule)
  return isSplit(schedule) ? whatWaits(schedule) : `${lastAuthorizedBy.name} asked for this.`
}

function outcomeOf(shown: ScheduleView, { state }: ScheduleView): string {
  if (state === 'armed') return shown.approval ? 'Approved' : 'Confirmed'
  return shown.approval
    ? `${capitalized(subjectOf(shown))} is accepted. The time waits for someone else`
    : awaitingApproval()
}

function whySettled(shown: ScheduleView, { state, lastAuthorizedBy }: ScheduleView): string | false {
  if (state === shown.state) return false
  if (state === 'needs_reconfirm')
    return 'The page has changed since, and someone must confirm it before it can be approved.'
  return `${lastAuthorizedBy.name} has ${shown.approval ? 'approved' : 'confirmed'} it already.`
}
