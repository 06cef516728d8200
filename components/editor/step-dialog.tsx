import { useEffect, type ReactNode } from 'react'
import { ApprovalDialog } from '@/components/diff/approval-dialog'
import { CorrectionWarning } from '@/components/diff/correction'
import { ReviewDialog } from '@/components/diff/review-dialog'
import { CancelScheduleDialog } from '@/components/schedule/cancel-schedule-dialog'
import { RescheduleDialog, ScheduleDialog } from '@/components/schedule/schedule-dialog'
import { TakedownDialog } from '@/components/schedule/takedown-dialog'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'
import { DAY_MS } from '@/lib/time/wall-time'
import { ConflictDialog } from './conflict-dialog'
import { HistoryDialog } from './history-dialog'
import { DeleteDialog, RequestDialog, StatusDialog, UnpublishDialog } from './publish-dialogs'
import { ApproveFirstDialog, SaveFirstDialog, SuspendDialog } from './save-dialogs'
import { useFlow, type Step } from './use-flow'
import { useSession } from './use-session'

const WEEK_MS = 7 * DAY_MS

export function StepDialog({ step }: { step: Step }): ReactNode {
  const { schedule, takedown, correction, collection, actions } = useSession()
  const { close } = useFlow()
  const { document } = step
  const needsApproval = collection.requireSecondApprover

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
      return needsApproval ? (
        <RequestDialog document={document} />
      ) : (
        <StatusDialog document={document} status="published" />
      )
    case 'archive':
      return <StatusDialog document={document} status="archived" />
    case 'move_back':
      return <StatusDialog document={document} status={step.status} />
    case 'unpublish':
      return <UnpublishDialog document={document} />
    case 'delete':
      return <DeleteDialog document={document} />
    case 'schedule':
      return (
        <ScheduleDialog document={document} needsApproval={needsApproval} onClose={close}>
          <CorrectionWarning documentId={document.id} correction={document.correction} versionId={document.versionId} />
        </ScheduleDialog>
      )
    case 'takedown':
      return (
        <TakedownDialog
          document={document}
          initial={schedule ? weekAfter(schedule) : undefined}
          needsApproval={needsApproval}
          onClose={close}
        />
      )
  }

  const subject = 'of' in step ? { publish: schedule, unpublish: takedown, correct: correction }[step.of] : schedule
  if (!subject) return <Dismiss />
  switch (step.kind) {
    case 'reschedule':
    case 'move':
      return <RescheduleDialog schedule={subject} versionId={document.versionId} onClose={close} />
    case 'cancel':
      return <CancelScheduleDialog schedule={subject} onClose={close} />
    case 'approve':
      return <ApprovalDialog schedule={subject} onClose={close} />
    case 'confirm':
      return <ReviewDialog schedule={subject} actions={actions} onClose={close} />
  }
}

/** A takedown must follow the publication, so it starts from a week after that. */
function weekAfter({ publishAt, timeZone }: ScheduleView): { publishAt: string; timeZone: string } {
  return { publishAt: new Date(Date.parse(publishAt) + WEEK_MS).toISOString(), timeZone }
}

/** Ends a step whose schedule has gone out or been cancelled. The notices say which. */
function Dismiss(): null {
  const { close } = useFlow()
  useEffect(() => close(), [close])
  return null
}
