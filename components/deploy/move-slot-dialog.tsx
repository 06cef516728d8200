import { useState, type ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { JoinedSlotNote, useSlotAt } from '@/components/schedule/joining'
import { PauseNotice } from '@/components/schedule/pause-notice'
import { TimeDialog } from '@/components/schedule/time-dialog'
import { describeForecast, ONCE_APPROVED, sentenceOf, type ChangeWording } from '@/components/schedule/wording'
import { useReadNow } from '@/components/time/clock'
import { useViewerZone } from '@/components/time/viewer-zone'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Notice } from '@/components/ui/notice'
import { isRefusal, type Refusal } from '@/lib/platform/refusal'
import { formatWeekday, formatWithZone } from '@/lib/platform/time/format'
import type { ResolvedTime } from '@/lib/platform/time/time-input'
import { plural, quoted } from '@/lib/platform/words'
import { daysLater } from '@/lib/publishing/schedules/days-later'
import type { SlotView } from '@/lib/publishing/schedules/get-slot'
import { SlotPages, WithSlot } from './with-slot'

interface MoveSlotDialogProps {
  publishAt: string
  /** Moves only this release, or with `pages` only what is in no release. */
  only?: string
  /** For a drag to another day: only confirms the move by so many days. Without it, the picker asks for a time. */
  days?: number
  onMoved?: (publishAt: string) => void
  onClose: () => void
}

export function MoveSlotDialog(props: MoveSlotDialogProps): ReactNode {
  return (
    <WithSlot publishAt={props.publishAt} only={props.only} onClose={props.onClose}>
      {(slot) => <MoveSlot {...props} slot={slot} />}
    </WithSlot>
  )
}

function MoveSlot({ slot, only, days, onMoved, onClose }: MoveSlotDialogProps & { slot: SlotView }): ReactNode {
  const viewerZone = useViewerZone()
  const readNow = useReadNow()
  const [picking, setPicking] = useState(false)
  const release = slot.releases.find(({ id }) => id === only)
  const title = release ? 'Move release' : 'Move slot'
  const move = useAction('moveSlot', {
    inlineError: true,
    success: ({ moved, publishAt }) =>
      `${release ? quoted(release.name) : plural(moved, 'page')} moved to ${formatWithZone(publishAt, viewerZone)}`,
    onSuccess({ publishAt }) {
      onMoved?.(publishAt)
      onClose()
    },
  })

  const { publishAt, unarmed, reapprovals, fingerprint, timeZones } = slot
  const target = days === undefined || picking ? null : timeAfterDrag(slot, days, readNow())
  const joined = useSlotAt(target && !isRefusal(target) ? target.at.toISOString() : null)
  const shown = { slot: publishAt, only, expectedFingerprint: fingerprint }
  const change = forecastAfterMove(slot)
  const common = { title, pending: move.isPending, error: move.error, onClose }
  const contents = (
    <>
      <SlotPages slot={slot} fate={['This release moves whole:', 'These releases move whole:']} />
      {unarmed + reapprovals > 0 && (
        <Notice tone="warning">
          {unarmed > 0 &&
            (release
              ? 'Moving confirms and approves nothing, so it will go on waiting for a person. '
              : `${plural(unarmed, 'page')} in this slot will move with it, and go on waiting for a person. `)}
          {reapprovals > 0 && `A second person must approve the new time of ${plural(reapprovals, 'page')}.`}
        </Notice>
      )}
    </>
  )

  if (!target) {
    return (
      <TimeDialog
        {...common}
        {...change}
        submitLabel={title}
        initial={{ publishAt, timeZone: timeZones[0] ?? viewerZone }}
        daysLater={days}
        from={publishAt}
        onSubmit={(time) => move.mutate({ ...shown, ...time })}
      >
        {contents}
      </TimeDialog>
    )
  }
  // The server may also refuse the time, as one that puts a page's takedown before its publication.
  if (isRefusal(target) || move.error?.code === 'VALIDATION') {
    const pick = (): void => {
      move.reset()
      setPicking(true)
    }
    return (
      <ConfirmDialog
        {...common}
        error={null}
        description={isRefusal(target) ? target.message : move.error?.message}
        confirmLabel="Choose a time"
        onConfirm={pick}
      />
    )
  }
  if (joined.isLoading) return null

  const { at, timeZone } = target
  const when = `on ${formatWeekday(at, timeZone)}, ${formatWithZone(at, timeZone)}`
  const joins = Boolean(joined.slot?.total)
  return (
    <ConfirmDialog
      {...common}
      description={sentenceOf(change, `${when}, instead of ${formatWithZone(publishAt, timeZone)}`)}
      confirmLabel={joins && !release ? 'Join the slots' : title}
      onConfirm={() => move.mutate({ ...shown, days })}
    >
      <PauseNotice />
      {timeZone !== viewerZone && <p className="text-muted">For you, that is {formatWithZone(at, viewerZone)}.</p>}
      {contents}
      {joins && (
        <Notice tone="warning">
          <JoinedSlotNote slot={joined.slot} />
        </Notice>
      )}
    </ConfirmDialog>
  )
}

function forecastAfterMove({ pageCount, removals, idle, ready, unarmed }: SlotView): ChangeWording {
  const waiting = {
    publications: pageCount - removals - idle - ready.publications,
    removals: removals - ready.removals,
  }
  return describeForecast({ ready, waiting, idle }, unarmed > 0 ? 'once confirmed or approved' : ONCE_APPROVED)
}

function timeAfterDrag(slot: SlotView, days: number, now: number): ResolvedTime | Refusal {
  try {
    return daysLater(slot, days, { now: new Date(now) })
  } catch (error) {
    if (!isRefusal(error)) throw error
    return error
  }
}
