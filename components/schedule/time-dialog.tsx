import { CalendarClock, CircleAlert } from 'lucide-react'
import { useEffect, useId, useState, type ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useFromNow, useReadNow } from '@/components/time/clock'
import { Countdown } from '@/components/time/instant'
import { useViewerZone } from '@/components/time/viewer-zone'
import { Button } from '@/components/ui/button'
import { Checkbox, Radio } from '@/components/ui/checkbox'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { formatOffset, formatTime, formatWeekday, formatWithZone } from '@/lib/platform/time/format'
import { zoneLabel } from '@/lib/platform/time/zones'
import { JoinedSlotNote, useSlotAt } from './joining'
import { PauseNotice, useIsPaused } from './pause-notice'
import { draftAt, readDraft, shifted, tomorrowMorning } from './time-draft'
import { TimePicker } from './time-picker'
import { ONCE_APPROVED, VERBS, type ChangeWording } from './wording'

/** A time as every schedule operation takes it. */
export interface ChosenTime {
  publishAt: string
  timeZone: string
  backdate: boolean
}

export interface TimeDialogProps extends Pick<ChangeWording, 'condition' | 'rest'> {
  title: string
  /** What changes, to open the confirming sentence: `“Launch notes”` or `12 pages`. */
  subject: string
  /** What the subject will do. Default: go live. */
  verb?: string
  needsApproval?: boolean
  submitLabel: string
  /** The time that the picker opens on. Default: tomorrow morning in the viewer's zone. */
  initial?: Pick<ChosenTime, 'publishAt' | 'timeZone'>
  /** Opens so many days after `initial`, at the same wall time, even one that the clocks skip. */
  daysLater?: number
  /** The slot that the subject leaves, so that the dialog does not speak of joining it. */
  from?: string
  /** The `RedateChoice`, which is hidden once the time has passed, because back-dating sets the date. */
  dating?: ReactNode
  /** What else follows from the chosen time, which `onTime` reports whenever it changes. */
  outcome?: ReactNode
  onTime?: (at: string | null) => void
  /** Why it cannot be submitted, whatever the time. */
  unavailable?: string | false
  pending?: boolean
  error?: { message: string } | null
  onSubmit: (time: ChosenTime) => void
  onClose: () => void
  /** Notices above the picker. */
  children?: ReactNode
}

/** Asks for the instant at which one page or many are published or unpublished, for a new schedule or a moved one. */
export function TimeDialog({
  title,
  subject,
  verb = VERBS.publication,
  needsApproval = false,
  condition = needsApproval ? ONCE_APPROVED : undefined,
  rest,
  submitLabel,
  initial,
  daysLater,
  from,
  dating,
  outcome,
  onTime,
  unavailable,
  pending,
  error,
  onSubmit,
  onClose,
  children,
}: TimeDialogProps): ReactNode {
  const viewerZone = useViewerZone()
  const readNow = useReadNow()
  const [draft, setDraft] = useState(() =>
    initial ? shifted(draftAt(initial.publishAt, initial.timeZone), daysLater) : tomorrowMorning(readNow(), viewerZone),
  )
  // Consent to back-date is for one instant, so that a later slip of the finger cannot publish at once.
  const [backdatedTo, setBackdatedTo] = useState<string | null>(null)
  const slots = useDeskQuery('listSlots', { joinable: true }, { refetchInterval: false }).data?.items ?? []
  const scheduler = useDeskQuery('deskStatus', {}, { refetchInterval: false }).data?.scheduler

  const { at, problem, candidates } = readDraft(draft)
  const passed = useFromNow((now) => at !== null && Date.parse(at) < now)
  const backdate = passed && backdatedTo === at
  const obstacle = at
    ? passed && !backdate && 'That time has passed. Choose a later one, or back-date.'
    : (problem?.message ?? 'Choose which of the two times you mean.')

  useEffect(() => onTime?.(at), [at, onTime])

  const joined = useSlotAt(at === from || passed || pending ? null : at).slot
  const removes = verb === VERBS.takedown
  const paused = useIsPaused()

  function submit(): void {
    if (at && !obstacle && !unavailable && !pending) onSubmit({ publishAt: at, timeZone: draft.zone, backdate })
  }

  // In the footer, which never scrolls away, so that whatever decides the outcome is in sight of the button.
  const footer = (
    <>
      <div className="flex basis-full flex-col gap-2.5 pt-0.5 pb-1">
        {candidates && (
          <RepeatedTime
            candidates={candidates}
            zone={draft.zone}
            chosen={at}
            onChoose={(exact) => setDraft({ ...draft, exact })}
          />
        )}
        <p role="status" className="flex gap-2.5 wrap-anywhere *:first:mt-0.5 *:first:size-4 *:first:shrink-0">
          {obstacle ? <CircleAlert className="text-danger" /> : <CalendarClock className="text-accent" />}
          {obstacle || (at && <Sentence {...{ subject, verb, at, zone: draft.zone, backdate, condition, rest }} />)}
        </p>
        {Boolean(joined?.total) && (
          <p role="status" className="pl-6.5 wrap-anywhere text-muted">
            <JoinedSlotNote slot={joined} />
          </p>
        )}
        {!obstacle && outcome}
        {!passed && dating}
        {passed && (
          <Checkbox
            checked={backdate}
            onChange={(event) => setBackdatedTo(event.target.checked ? at : null)}
            className="gap-2.5"
          >
            {paused
              ? 'Back-date'
              : removes
                ? 'Back-date: unpublish it now'
                : 'Back-date: publish now, carrying this date'}
          </Checkbox>
        )}
        {error && <Notice tone="danger">{error.message}</Notice>}
      </div>
      <Button onClick={onClose}>Go back</Button>
      <Button type="submit" variant="primary" pending={pending} unavailable={obstacle || unavailable}>
        {needsApproval
          ? 'Request approval'
          : backdate && !paused
            ? `Back-date and ${removes ? 'unpublish' : 'publish'}`
            : submitLabel}
      </Button>
    </>
  )

  return (
    <Dialog title={title} size="md" onClose={onClose} onSubmit={submit} footer={footer}>
      {scheduler && !(scheduler.sweeping && scheduler.enabled) && <Notice tone="warning">{scheduler.message}</Notice>}
      <PauseNotice passed={passed} />
      {children}
      <TimePicker draft={draft} slots={slots} onChange={setDraft} />
    </Dialog>
  )
}

interface SentenceProps extends ChangeWording {
  at: string
  zone: string
  backdate: boolean
}

function Sentence({ subject, verb, at, zone, backdate, condition, rest }: SentenceProps): ReactNode {
  const paused = useIsPaused()
  const when = (
    <strong className="font-semibold">
      {formatWeekday(at, zone)}, {formatWithZone(at, zone)}
    </strong>
  )
  if (backdate) {
    return (
      <span>
        <bdi>{subject}</bdi> will {verb}{' '}
        {paused ? 'once publishing resumes and someone confirms it' : (condition ?? 'now')}, dated {when}. {rest}
      </span>
    )
  }
  return (
    <span>
      <bdi>{subject}</bdi> will {verb} on {when},{' '}
      <span aria-live="off">
        <Countdown at={at} />
      </span>
      {condition && `, ${condition}`}
      {paused && ', if publishing has resumed by then'}. {rest}
    </span>
  )
}

interface RepeatedTimeProps {
  candidates: [string, string]
  zone: string
  chosen: string | null
  onChoose: (at: string) => void
}

function RepeatedTime({ candidates, zone, chosen, onChoose }: RepeatedTimeProps): ReactNode {
  const name = useId()
  const time = formatTime(candidates[0], zone)
  return (
    <Notice tone="warning" title={`${time} happens twice that day in ${zoneLabel(zone)}`}>
      <div role="radiogroup" aria-label={`Which ${time}`} className="mt-1 flex flex-col gap-1">
        {candidates.map((at, index) => (
          <Radio
            key={at}
            name={name}
            checked={chosen !== null && formatOffset(chosen, zone) === formatOffset(at, zone)}
            onChange={() => onChoose(at)}
          >
            {index === 0 ? 'The first, before' : 'The second, after'} the clocks go back ({formatOffset(at, zone)})
          </Radio>
        ))}
      </div>
    </Notice>
  )
}
