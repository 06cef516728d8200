import { useEffect, type ReactNode } from 'react'
import { AfterRefresh } from '@/components/data/after-refresh'
import { ApprovalDialog } from '@/components/diff/approval-dialog'
import { CorrectionWarning } from '@/components/diff/correction'
import { ReviewDialog } from '@/components/diff/review-dialog'
import { AddToReleaseDialog } from '@/components/releases/add-to-release-dialog'
import { CancelScheduleDialog } from '@/components/schedule/cancel-schedule-dialog'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import { RescheduleDialog, ScheduleDialog } from '@/components/schedule/schedule-dialog'
import { TakedownDialog } from '@/components/schedule/takedown-dialog'
import { useWaitsFor } from '@/components/schedule/waits-for'
import { DAY_MS } from '@/lib/platform/time/wall-time'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { ConflictDialog } from './conflict-dialog'
import { HistoryDialog } from './history-dialog'
import { DeleteDialog, RequestDialog, StatusDialog, UnpublishDialog } from './publish-dialogs'
import { EditInReleaseDialog, TakeOutDialog } from './release-dialogs'
import { ApproveFirstDialog, NewerInReleaseDialog, SaveFirstDialog, SuspendDialog } from './save-dialogs'
import { useEditorFlow, type Step } from './use-flow'
import { useEditorSession } from './use-session'
import { useShownSchedules } from './use-shown-schedules'

const WEEK_MS = 7 * DAY_MS
const NAMES = { publish: 'schedule', unpublish: 'takedown', correct: 'correction' } as const

export function StepDialog({ step }: { step: Step }): ReactNode {
  const { schedule, collection } = useEditorSession()
  const { close } = useEditorFlow()
  const { document } = step
  const needsApproval = useWaitsFor(collection) === 'approval'

  switch (step.kind) {
    case 'suspend':
      return <SuspendDialog />
    case 'newer_in_release':
      return <NewerInReleaseDialog />
    case 'add_to_release':
    case 'takedown_in_release':
      return (
        <AddToReleaseDialog
          selection={{ ids: [document.id] }}
          action={step.kind === 'add_to_release' ? 'publish' : 'unpublish'}
          onClose={close}
        />
      )
    case 'edit_in_release':
      return <EditInReleaseDialog document={document} />
    case 'take_out':
      return <TakeOutDialog document={document} />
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
          <OmissionsNotice omissions={document.omissions} />
        </ScheduleDialog>
      )
    case 'takedown':
      return (
        <TakedownDialog
          document={{ id: document.id, title: document.liveTitle ?? schedule?.title ?? document.title }}
          initial={schedule ? weekAfter(schedule) : undefined}
          needsApproval={needsApproval}
          onClose={close}
        />
      )
    default:
      return (
        <AfterRefresh>
          <ScheduleStepDialog step={step} />
        </AfterRefresh>
      )
  }
}

/** The dialog of an action on a schedule. It stays open if the schedule goes meanwhile, so that the refusal can say what became of it. */
function ScheduleStepDialog({ step }: { step: Step }): ReactNode {
  const session = useEditorSession()
  const { close } = useEditorFlow()
  const name = NAMES['of' in step ? step.of : 'publish']
  const shown = useShownSchedules()[name]
  if (!shown) return <Dismiss />
  const latest = session[name] ?? shown
  switch (step.kind) {
    case 'reschedule':
    case 'move':
      return (
        <RescheduleDialog
          schedule={shown}
          versionId={session.stop ? undefined : step.document.versionId}
          onClose={close}
        />
      )
    case 'cancel':
      return <CancelScheduleDialog schedule={shown} onClose={close} />
    case 'approve':
      return <ApprovalDialog schedule={latest} onClose={close} />
    case 'confirm':
      return <ReviewDialog schedule={latest} onClose={close} />
  }
}

/** A takedown must follow the publication, so it starts from a week after that. */
function weekAfter({ publishAt, timeZone }: ScheduleView): { publishAt: string; timeZone: string } {
  return { publishAt: new Date(Date.parse(publishAt) + WEEK_MS).toISOString(), timeZone }
}

/** Ends a step whose schedule went out, or was cancelled, during the step before it. */
function Dismiss(): null {
  const { close } = useEditorFlow()
  useEffect(() => close(), [close])
  return null
}
