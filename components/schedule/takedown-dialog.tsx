import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useCustomAction, useRunAction } from '@/components/data/use-action'
import { AS_OPENED, fetchQuery, useDeskQuery } from '@/components/data/use-desk-query'
import { outcomeOf as releaseOutcomeOf } from '@/components/releases/wording'
import { useFromNow } from '@/components/time/clock'
import { formatWithZone } from '@/lib/platform/time/format'
import { quoted } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { replacing } from '@/lib/publishing/schedules/situation'
import { keyOfPartner, PartnerChoice } from './partner-choice'
import { TimeDialog, type ChosenTime, type TimeDialogProps } from './time-dialog'
import { awaitingApproval, VERBS } from './wording'

interface TakedownDialogProps extends Pick<TimeDialogProps, 'initial' | 'needsApproval' | 'onClose' | 'children'> {
  document: { id: string; title: string }
  /** The takedown that it moves, as it was when the dialog opened. */
  moving?: ScheduleView
}

export function TakedownDialog({ document, moving, needsApproval, ...dialog }: TakedownDialogProps): ReactNode {
  const { slug } = useDesk().workspace
  const run = useRunAction()
  const [at, setAt] = useState<string | null>(null)
  const isAhead = useFromNow((now) => at !== null && Date.parse(at) > now)
  const [isTied, setTied] = useState(true)
  const [key, setKey] = useState<string>()
  const query = useDeskQuery(
    'listTakedownPartners',
    { documentId: document.id, unpublishAt: at ?? '' },
    { ...AS_OPENED, enabled: isAhead, placeholderData: undefined },
  )
  const partners = (isAhead && query.data) || []
  const chosen = partners.find((each) => keyOfPartner(each) === key) ?? partners[0]
  const tied = isTied ? chosen : undefined

  /** Gives the toast, or nothing if the slot turns out to hold something that the viewer has yet to be offered. */
  async function submit({ publishAt: unpublishAt, timeZone, backdate }: ChosenTime): Promise<string> {
    const takedown = { documentId: document.id, unpublishAt, timeZone, ...replacing(moving) }
    if (tied) return releaseOutcomeOf(await run('tieTakedown', { ...takedown, partner: tied.partner }))
    if (isTied && !backdate && !query.data) {
      const unseen = await fetchQuery(slug, 'listTakedownPartners', { documentId: document.id, unpublishAt })
      if (unseen.length > 0) return ''
    }
    return outcomeOf(await run('scheduleUnpublish', { ...takedown, backdate }))
  }
  const schedule = useCustomAction(submit, {
    success: (outcome) => outcome,
    inlineError: true,
    onSuccess: (outcome) => outcome && dialog.onClose(),
  })

  return (
    <TimeDialog
      {...dialog}
      title={moving ? 'Reschedule takedown' : 'Schedule takedown'}
      submitLabel={moving ? 'Reschedule' : 'Schedule takedown'}
      subject={quoted(document.title)}
      verb={VERBS.takedown}
      needsApproval={!tied?.isSuspended && (needsApproval || tied?.requireSecondApprover)}
      condition={tied?.isSuspended ? 'once someone confirms what it is tied to' : undefined}
      from={moving?.publishAt}
      outcome={chosen && <PartnerChoice {...{ partners, chosen, isTied }} onTie={setTied} onChoose={setKey} />}
      pending={schedule.isPending}
      error={schedule.error}
      onTime={setAt}
      onSubmit={(time) => schedule.mutate(time)}
    />
  )
}

function outcomeOf({ state, paused, backdated, publishAt, timeZone }: ScheduleView): string {
  const when = formatWithZone(publishAt, timeZone)
  if (state === 'needs_approval') return awaitingApproval(when)
  if (paused) return `The takedown is set for ${when}, but publishing is paused`
  return backdated ? 'Unpublishing now' : `It will be unpublished on ${when}`
}
