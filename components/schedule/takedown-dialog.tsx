import type { ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { formatWithZone } from '@/lib/platform/time/format'
import { quoted } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { replacing } from '@/lib/publishing/schedules/situation'
import { TimeDialog, type TimeDialogProps } from './time-dialog'
import { awaitingApproval, VERBS } from './wording'

interface TakedownDialogProps extends Pick<TimeDialogProps, 'initial' | 'needsApproval' | 'onClose' | 'children'> {
  document: { id: string; title: string }
  /** The takedown that it moves, as it was when the dialog opened. */
  moving?: ScheduleView
}

export function TakedownDialog({ document, moving, ...dialog }: TakedownDialogProps): ReactNode {
  const schedule = useAction('scheduleUnpublish', {
    success: outcomeOf,
    inlineError: true,
    onSuccess: dialog.onClose,
  })
  return (
    <TimeDialog
      {...dialog}
      title={moving ? 'Reschedule takedown' : 'Schedule takedown'}
      submitLabel={moving ? 'Reschedule' : 'Schedule takedown'}
      subject={quoted(document.title)}
      verb={VERBS.takedown}
      from={moving?.publishAt}
      pending={schedule.isPending}
      error={schedule.error}
      onSubmit={({ publishAt, ...time }) =>
        schedule.mutate({ documentId: document.id, unpublishAt: publishAt, ...time, ...replacing(moving) })
      }
    />
  )
}

function outcomeOf({ state, paused, backdated, publishAt, timeZone }: ScheduleView): string {
  const when = formatWithZone(publishAt, timeZone)
  if (state === 'needs_approval') return awaitingApproval(when)
  if (paused) return `The takedown is set for ${when}, but publishing is paused`
  return backdated ? 'Unpublishing now' : `It will be unpublished on ${when}`
}
