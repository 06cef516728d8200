import type { ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { PreviewLink } from '@/components/preview/preview-links'
import { useScheduleActions } from '@/components/schedule/schedule-actions'
import { useHasPassed } from '@/components/time/clock'
import { Countdown, Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { plural } from '@/components/ui/plural'
import { STATES } from '@/components/ui/state-badge'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'
import { offersFor, situationOf, type Offer } from '@/lib/scheduling/situation'
import { useFlow } from './use-flow'
import { useSession } from './use-session'

export const BAND_STYLE = 'shrink-0 rounded-none border-x-0 border-t-0 px-4 md:px-6'

export const QUIET_BAND_STYLE = `${BAND_STYLE} border-line bg-transparent py-2`

export const OFFER_LABELS: Record<Offer, string> = {
  schedule: 'Schedule publication',
  publish_now: 'Publish now',
  confirm: 'Review and confirm',
  approve: 'Approve',
  retry: 'Retry',
  reschedule: 'Reschedule',
  cancel: 'Cancel',
}

/** A pending publication, for someone who may publish. */
export function ScheduleNotice({ schedule }: { schedule: ScheduleView }): ReactNode {
  const { draft } = useSession()
  const flow = useFlow()
  const retry = useAction(useScheduleActions().retry, { success: 'It will be tried with the next sweep' })
  const passed = useHasPassed(schedule.publishAt)
  const situation = situationOf(schedule)
  const { icon, tone, label } = STATES[situation === 'unscheduled' ? 'armed' : situation]

  function take(offer: Offer): void {
    if (offer === 'retry') retry.mutate({ documentId: schedule.documentId })
    else if (offer === 'cancel') flow.open(offer)
    else flow.begin(offer === 'approve' ? 'confirm' : offer)
  }
  const actions = offersFor(schedule).map((offer, place) => (
    <Button
      key={offer}
      size="sm"
      variant={place === 0 && offer !== 'reschedule' ? 'primary' : 'secondary'}
      pending={offer === 'retry' && retry.isPending}
      onClick={() => take(offer)}
    >
      {OFFER_LABELS[offer]}
    </Button>
  ))
  const when = (
    <>
      <Instant at={schedule.publishAt} className="font-medium" />,{' '}
      <span aria-live="off">
        <Countdown at={schedule.publishAt} />
      </span>
    </>
  )

  if (situation === 'armed') {
    actions.unshift(<PreviewLink key="preview" size="sm" at={schedule.publishAt} documentId={schedule.documentId} />)
    return (
      <Notice tone={tone} icon={icon} actions={actions} className={QUIET_BAND_STYLE}>
        Scheduled for {when}.{draft && <span className="text-muted"> Your unsaved changes are not part of it.</span>}
      </Notice>
    )
  }
  if (situation === 'building') {
    return (
      <Notice tone={tone} icon={icon} title="Waiting for the site’s build" actions={actions} className={BAND_STYLE}>
        It was due on {when}, and goes live as soon as the build ends. Until then readers see the site as it was.
      </Notice>
    )
  }
  if (situation === 'overdue') {
    return (
      <Notice tone={tone} icon={icon} title="Publication overdue" actions={actions} className={BAND_STYLE}>
        It was due on {when}.{' '}
        {schedule.attempts === 0 ? 'No attempt has been made yet.' : `${plural(schedule.attempts, 'attempt')} so far.`}
        {schedule.lastError && <span className="block">Last error: {schedule.lastError}</span>}
      </Notice>
    )
  }
  return (
    <Notice tone={tone} icon={icon} title={label} actions={actions} className={BAND_STYLE}>
      {causeOf(schedule)} {passed ? 'It did not go out on' : 'Unless someone acts, it will not go out on'} {when}.
    </Notice>
  )
}

function causeOf({ state, editedBy, suspension, lastAuthorizedBy }: ScheduleView): string | undefined {
  if (state === 'needs_approval') return `${lastAuthorizedBy.name} asked for a second person's approval.`
  if (editedBy.length === 0) return suspension?.reason
  return `${new Intl.ListFormat('en').format(editedBy.map(({ name }) => name))} edited it after it was scheduled.`
}
