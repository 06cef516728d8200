import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { PreviewLink } from '@/components/preview/preview-links'
import { KIND_ICONS, useScheduleState } from '@/components/schedule/schedule-badges'
import { listNames, NOTHING_TO_UNPUBLISH, nounOf, RETRY_TOAST, verbOf } from '@/components/schedule/wording'
import { useHasPassed } from '@/components/time/clock'
import { Countdown, EnteredInstant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { BAND_STYLE, Notice, QUIET_BAND_STYLE } from '@/components/ui/notice'
import { STATES } from '@/components/ui/state-badge'
import { capitalized, plural } from '@/lib/platform/words'
import { isSplit, whatWaits } from '@/lib/publishing/schedules/approval-wording'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { situationOf, takesCurrent } from '@/lib/publishing/schedules/situation'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

/** The schedule's actions that have a button here, the likeliest first. */
const OFFERS = [
  ['confirm', 'Review and confirm'],
  ['approve', 'Approve'],
  ['retry', 'Retry'],
  ['reschedule', 'Reschedule'],
  ['cancel', 'Cancel'],
] as const

/** One of a document's schedules, for someone who may publish. */
export function ScheduleNotice({ schedule }: { schedule: ScheduleView }): ReactNode {
  const { built } = useDesk()
  const passed = useHasPassed(schedule.publishAt)
  const situation = situationOf(schedule)
  const noun = nounOf(schedule)
  const { icon, tone, label } = STATES[useScheduleState(schedule)]
  const shared = { tone, icon, actions: <Offers schedule={schedule} />, className: BAND_STYLE }
  const happen = noun === 'publication' ? 'go out' : verbOf(schedule)
  const when = (
    <>
      <EnteredInstant at={schedule.publishAt} timeZone={schedule.timeZone} className="font-medium" />,{' '}
      <span aria-live="off">
        <Countdown at={schedule.publishAt} />
      </span>
    </>
  )

  if (situation === 'armed') {
    return (
      <Notice {...shared} icon={noun === 'takedown' ? KIND_ICONS.takedown : icon} className={QUIET_BAND_STYLE}>
        {noun === 'takedown'
          ? 'Will be unpublished on'
          : schedule.kept
            ? `Version ${schedule.versionNumber} is scheduled for`
            : 'Scheduled for'}{' '}
        {when}.{noun === 'publication' && <ExcludedChangesNote schedule={schedule} />}
        {schedule.idle && <span className="text-muted"> {NOTHING_TO_UNPUBLISH}</span>}
      </Notice>
    )
  }
  if (situation === 'paused') {
    return (
      <Notice {...shared} title={noun === 'publication' ? label : `${capitalized(noun)}: ${label.toLowerCase()}`}>
        {passed ? 'It did not' : 'Unless publishing resumes, it will not'} {happen} on {when}.
        {passed && ' It will need re-confirmation once publishing resumes.'}
        {noun === 'publication' && <ExcludedChangesNote schedule={schedule} />}
      </Notice>
    )
  }
  if (situation === 'building') {
    return built ? (
      <Notice {...shared} title="Waiting for the site’s build">
        The {noun} was due on {when}, and takes effect as soon as the build ends. Until then readers see the site as it
        was.
      </Notice>
    ) : (
      <Notice {...shared}>The {noun} is approved, and takes effect in a moment.</Notice>
    )
  }
  if (situation === 'overdue') {
    return (
      <Notice {...shared} title={`${capitalized(noun)} overdue`}>
        It was due on {when}.{' '}
        {schedule.attempts === 0 ? 'No attempt has been made yet.' : `${plural(schedule.attempts, 'attempt')} so far.`}
        {schedule.lastError && <span className="block">Last error: {schedule.lastError}</span>}
      </Notice>
    )
  }
  return (
    <Notice {...shared} title={noun === 'publication' ? label : `${capitalized(noun)}: ${label.toLowerCase()}`}>
      {causeOf(schedule)}{' '}
      {schedule.atOnce ? (
        `The page will ${happen} as soon as ${situation === 'needs_approval' ? 'it is approved' : 'it is confirmed'}.`
      ) : (
        <>
          {passed ? 'It did not' : 'Unless someone acts, it will not'} {happen} on {when}.
        </>
      )}
      {schedule.kept && ` This is about version ${schedule.versionNumber}, which is kept.`}
    </Notice>
  )
}

/** Says when the text on the screen is not the text that will go out. */
function ExcludedChangesNote({ schedule }: { schedule: ScheduleView }): ReactNode {
  const { draft, stop } = useEditorSession()
  const isOlder = !stop && schedule.versionId !== schedule.currentVersionId
  const words = isOlder
    ? 'You are looking at a newer version, which is not part of it.'
    : draft && 'Your unsaved changes are not part of it.'
  return words && <span className="text-muted"> {words}</span>
}

function Offers({ schedule }: { schedule: ScheduleView }): ReactNode {
  const flow = useEditorFlow()
  const { stop } = useEditorSession()
  const retry = useAction('retrySchedule', { success: RETRY_TOAST })
  const { documentId, kind, kept, publishAt, ownRequest, actions } = schedule
  const isArmed = situationOf(schedule) === 'armed'
  // The other buttons open a dialog, which says what is in the way and may help to remove it.
  const refusesHere = (offer: string): boolean => offer === 'retry' || (offer === 'approve' && ownRequest)
  const offers = OFFERS.filter(([offer]) => actions[offer] && !(offer === 'reschedule' && kind === 'correct'))

  function take(offer: (typeof OFFERS)[number][0]): void {
    if (offer === 'retry') retry.mutate({ documentId, kind })
    else if (offer === 'cancel' || offer === 'approve') flow.openOn(offer, kind)
    else if (offer === 'confirm' && !takesCurrent(schedule)) flow.openOn('approve', kind)
    // Neither a takedown nor a kept version depends on the text on the screen.
    else if (offer === 'reschedule' && (kind !== 'publish' || kept)) flow.openOn('move', kind)
    else flow.begin(offer)
  }
  return (
    <>
      {isArmed && <PreviewLink size="sm" at={publishAt} documentId={documentId} />}
      {isArmed && actions.replace && !stop && (
        <Button size="sm" onClick={() => flow.begin('confirm')}>
          Compare
        </Button>
      )}
      {offers.map(([offer, label], place) => (
        <Button
          key={offer}
          size="sm"
          variant={place === 0 && offer !== 'reschedule' && offer !== 'cancel' && !ownRequest ? 'primary' : 'secondary'}
          aria-label={kind === 'publish' ? undefined : `${label} the ${nounOf(schedule)}`}
          pending={offer === 'retry' && retry.isPending}
          unavailable={refusesHere(offer) && actions[offer]?.unavailable}
          onClick={() => take(offer)}
        >
          {label}
        </Button>
      ))}
    </>
  )
}

function causeOf(schedule: ScheduleView): string | undefined {
  const { editedBy, suspension, ownRequest } = schedule
  if (ownRequest && !isSplit(schedule)) return 'You asked for a second person’s approval.'
  if (takesCurrent(schedule) && editedBy.length > 0) return `${listNames(editedBy)} edited it after it was scheduled.`
  return whatWaits(schedule) ?? suspension?.reason
}
