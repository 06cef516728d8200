'use client'

import type { ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { Instant } from '@/components/time/instant'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { quoted } from '@/components/ui/quoted'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'
import { useScheduleActions } from './schedule-actions'

interface CancelScheduleDialogProps {
  schedule: Pick<ScheduleView, 'documentId' | 'title' | 'publishAt'>
  onClose: () => void
}

export function CancelScheduleDialog({ schedule, onClose }: CancelScheduleDialogProps): ReactNode {
  // A toast, since a refusal here means that the schedule is gone, and this dialog with it.
  const cancel = useAction(useScheduleActions().cancel, { success: 'Schedule cancelled', onSuccess: onClose })
  return (
    <ConfirmDialog
      title="Cancel this schedule?"
      description={
        <>
          <bdi>{quoted(schedule.title)}</bdi> will not go live on <Instant at={schedule.publishAt} />. Its text stays as
          it is.
        </>
      }
      confirmLabel="Cancel schedule"
      dismissLabel="Keep schedule"
      destructive
      pending={cancel.isPending}
      onConfirm={() => cancel.mutate({ documentId: schedule.documentId })}
      onClose={onClose}
    />
  )
}
