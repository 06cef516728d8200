import type { ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import { PauseNotice, useIsPaused } from '@/components/schedule/pause-notice'
import { awaitingApproval, listNames, ONCE_APPROVED } from '@/components/schedule/wording'
import { useHasPassed } from '@/components/time/clock'
import { Countdown, Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { quoted } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import {
  asSeen,
  comparisonOf,
  correctionAtRisk,
  editsSince,
  otherCorrectionAtRisk,
} from '@/lib/publishing/schedules/situation'
import { BaseChange } from './base-change'
import { BlockerNotice } from './blocker-notice'
import { useLacksCorrection } from './correction'
import { FoldedDiff } from './folded-diff'
import { ReadersChange } from './readers-change'
import { useShownSchedule } from './use-shown-schedule'
import { useVersionPair } from './version-diff'

export interface ReviewDialogProps {
  /** The schedule as it is now. The dialog holds on to the version and instant that it opened with, and says when they are old. */
  schedule: ScheduleView
  onClose: () => void
  /** More buttons, at the start of the footer. */
  children?: ReactNode
}

/** Shows what readers would see change if the current version went out, and confirms or keeps exactly what it showed. */
export function ReviewDialog({ schedule, onClose, children }: ReviewDialogProps): ReactNode {
  const { shown, setShown, followMerge } = useShownSchedule(schedule)
  const { documentId, currentVersionId: expectedVersionId, publishAt } = shown
  // If the schedule keeps an earlier version, this dialog confirms the current one in its place.
  const pair = { documentId, ...comparisonOf(shown), toVersionId: expectedVersionId }
  const loaded = useVersionPair(pair).data !== undefined
  const edits = editsSince(shown)
  const replaces = shown.actions.replace !== undefined
  const [named, other] = [correctionAtRisk(shown), otherCorrectionAtRisk(shown)]
  const current = { documentId, versionId: expectedVersionId, correction: replaces ? other : named }
  const kept = { documentId, versionId: shown.versionId, correction: replaces ? named : other }
  const erases = useLacksCorrection(current).lacking
  const keepErases = useLacksCorrection(kept).lacking
  const passed = useHasPassed(publishAt)

  const confirm = useAction('confirmSchedule', { inlineError: true, success: outcomeOf, onSuccess: onClose })
  const send = (keepScheduledVersion: boolean): void =>
    confirm.mutate({
      documentId,
      expectedVersionId,
      ...asSeen(shown),
      expectedLiveVersionId: shown.liveVersionId,
      keepScheduledVersion,
    })
  const keeping = confirm.variables?.keepScheduledVersion === true
  const { error } = confirm

  const outdated = whyOutdated(shown, schedule)
  const isSettled = schedule.state !== shown.state || schedule.versionId !== shown.versionId
  const settled = isSettled && `${schedule.lastAuthorizedBy.name} has confirmed it already.`
  const unavailable = settled || outdated || (!loaded && 'The changes have not loaded yet.')
  const offersKeep = shown.actions.keep !== undefined
  const blocker = (schedule.actions.replace ?? schedule.actions.confirm)?.unavailable

  function showLatest(): void {
    confirm.reset()
    setShown(schedule)
  }

  const title = <bdi>{quoted(shown.title)}</bdi>
  const when = <Instant at={publishAt} className="font-medium text-ink" />
  const approval = schedule.requireSecondApprover && ONCE_APPROVED
  const paused = useIsPaused()
  const description = (
    <>
      {shown.atOnce ? (
        <>
          Confirming publishes this version of {title} {approval || 'now'}.
        </>
      ) : passed && paused ? (
        <>
          Its time, {when}, has passed. Confirming during the pause does not publish {title}: resume first, or give it a
          new time.
        </>
      ) : passed ? (
        <>
          Its time, {when}, has passed, so confirming publishes this version of {title} {approval || 'now'}.
        </>
      ) : (
        <>
          Confirming publishes this version of {title} on {when}, <Countdown at={publishAt} />
          {approval && `, ${approval}`}.
        </>
      )}
      {offersKeep &&
        ` Keeping version ${shown.versionNumber} ${passed && paused ? 'schedules' : 'publishes'} ${shown.versionTitle === shown.title ? 'that' : quoted(shown.versionTitle)} instead, and the edits stay a draft.`}
    </>
  )
  const footer = (
    <>
      <div className="flex grow flex-wrap gap-2">{children}</div>
      <Button onClick={onClose}>Not now</Button>
      {offersKeep && (
        <Button
          pending={confirm.isPending && keeping}
          unavailable={unavailable || schedule.actions.keep?.unavailable}
          onClick={() => send(true)}
        >
          Keep version {shown.versionNumber}
        </Button>
      )}
      <Button
        type="submit"
        variant={erases ? 'danger' : 'primary'}
        pending={confirm.isPending && !keeping}
        unavailable={unavailable || blocker}
      >
        {erases ? 'Confirm without the change' : 'Confirm'}
      </Button>
    </>
  )

  return (
    <Dialog
      title="Review and confirm"
      description={description}
      size="lg"
      onClose={onClose}
      onSubmit={() => send(false)}
      footer={footer}
    >
      {settled && <Notice>{settled}</Notice>}
      {outdated && !settled && (
        <Notice tone="warning" actions={<Button onClick={showLatest}>Show the latest</Button>}>
          {outdated}
        </Notice>
      )}
      {!outdated && blocker && (
        <BlockerNotice schedule={schedule} versionId={expectedVersionId} status={schedule.status} reason={blocker} />
      )}
      {!shown.atOnce && <PauseNotice passed={passed} />}
      {error && !outdated && !settled && <Notice tone="danger">{error.message}</Notice>}
      {/* Focus starts on the changes, so that the arrow keys scroll them and a stray Enter confirms nothing. */}
      <div role="group" aria-label="Changes" tabIndex={0} data-autofocus className="flex flex-col gap-3 outline-none">
        <OmissionsNotice omissions={shown.omissions} />
        <BaseChange {...current} schedule={shown} onMerged={followMerge} />
        {offersKeep && keepErases && (
          <Notice tone="warning">
            Version {shown.versionNumber} does not have {erases ? 'that change either' : 'a later change to this page'},
            so keeping it would erase that.
          </Notice>
        )}
        <div>
          <p className="text-muted">
            Authorized by {shown.lastAuthorizedBy.name}.{' '}
            {shown.editedBy.length > 0 ? `Edited since by ${listNames(shown.editedBy)}.` : shown.suspension?.reason}
          </p>
          {/* All of a new page is new to readers, so only this shows where it was edited. */}
          {edits && (
            <FoldedDiff
              what="the edits since it was scheduled"
              startsOpen={'whole' in pair}
              documentId={documentId}
              {...edits}
            />
          )}
        </div>
        <ReadersChange schedule={shown} pair={pair} />
      </div>
    </Dialog>
  )
}

function whyOutdated(shown: ScheduleView, latest: ScheduleView): string | null {
  if (latest.currentVersionId !== shown.currentVersionId) return 'It was edited again while you were reading.'
  if (latest.liveVersionId !== shown.liveVersionId) return 'The live page changed while you were reading.'
  if (latest.previousVersionId !== shown.previousVersionId)
    return 'What comes before it changed while you were reading.'
  if (latest.publishAt !== shown.publishAt) return 'It was moved to another time while you were reading.'
  return latest.fingerprint === shown.fingerprint ? null : 'Its schedule changed while you were reading.'
}

function outcomeOf({ state, kept, versionNumber }: ScheduleView): string {
  if (state === 'needs_approval') return awaitingApproval()
  return kept ? `Version ${versionNumber} is kept` : 'Confirmed'
}
