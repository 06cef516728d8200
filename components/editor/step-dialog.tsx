import { useEffect, type ReactNode } from 'react'
import { ReviewDialog } from '@/components/diff/review-dialog'
import { CancelScheduleDialog } from '@/components/schedule/cancel-schedule-dialog'
import { useScheduleActions } from '@/components/schedule/schedule-actions'
import { RescheduleDialog, ScheduleDialog } from '@/components/schedule/schedule-dialog'
import { ConflictDialog } from './conflict-dialog'
import { HistoryDialog } from './history-dialog'
import { DeleteDialog, StatusDialog, UnpublishDialog } from './publish-dialogs'
import { ApproveFirstDialog, SaveFirstDialog, SuspendDialog } from './save-dialogs'
import { useFlow, type Step } from './use-flow'
import { useSession } from './use-session'

export function StepDialog({ step }: { step: Step }): ReactNode {
  const { schedule, actions } = useSession()
  const { confirm } = useScheduleActions()
  const { close } = useFlow()
  const { document } = step

  switch (step.kind) {
    case 'suspend':
      return <SuspendDialog />
    case 'save_first':
      return <SaveFirstDialog intent={step.intent} />
    case 'approve_first':
      return <ApproveFirstDialog intent={step.intent} document={document} />
    case 'conflict':
      return <ConflictDialog document={document} />
    case 'history':
      return <HistoryDialog document={document} />
    case 'publish_now':
      return <StatusDialog document={document} status="published" />
    case 'archive':
      return <StatusDialog document={document} status="archived" />
    case 'move_back':
      return <StatusDialog document={document} status={step.status} />
    case 'unpublish':
      return <UnpublishDialog document={document} />
    case 'delete':
      return <DeleteDialog document={document} />
    case 'schedule':
      return <ScheduleDialog document={document} onClose={close} />
  }

  if (!schedule) return <Dismiss />
  switch (step.kind) {
    case 'reschedule':
      return <RescheduleDialog schedule={schedule} versionId={document.versionId} onClose={close} />
    case 'cancel':
      return <CancelScheduleDialog schedule={schedule} onClose={close} />
    case 'confirm':
      return (
        <ReviewDialog schedule={schedule} actions={{ confirm, changeStatus: actions.changeStatus }} onClose={close} />
      )
  }
}

/** Ends a step whose schedule has gone out or been cancelled. The notices say which. */
function Dismiss(): null {
  const { close } = useFlow()
  useEffect(() => close(), [close])
  return null
}
