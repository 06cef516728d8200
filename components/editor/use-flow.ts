import { useState } from 'react'
import { requiredContext } from '@/components/data/required-context'
import { useAction } from '@/components/data/use-action'
import { STATES } from '@/components/ui/state-badge'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import { isBefore, whyUnpublishable } from '@/lib/content/documents/status'
import { suspendedByMoveBack } from '@/lib/editing/documents/suspended-stops'
import { REVIEW_STATUSES, type ReviewStatus } from '@/lib/identity/access/review-statuses'
import { usePendingUploads } from './uploads'
import type { EditorSession } from './use-session'
import { fingerprintsOf } from './use-shown-schedules'

/** An action on a saved version, which must never leave unsaved text behind unnoticed. */
export type Intent = 'schedule' | 'reschedule' | 'publish_now' | 'confirm' | 'add_to_release' | ReviewStatus

/** An action on one of the document's schedules, whatever text is on the screen. */
export type ScheduleStep = 'cancel' | 'approve' | 'move'

type SimpleStep =
  | 'suspend'
  | 'newer_in_release'
  | 'conflict'
  | 'history'
  | 'takedown'
  | 'unpublish'
  | 'archive'
  | 'delete'
  | 'edit_in_release'
  | 'takedown_in_release'
  | 'take_out'

/** The open dialog, with the document as it stood when the dialog opened. */
export type Step = { document: DocumentView } & (
  | { kind: SimpleStep | Exclude<Intent, ReviewStatus> }
  | { kind: 'save_first' | 'approve_first'; intent: Intent }
  | { kind: 'move_back'; status: ReviewStatus }
  | { kind: ScheduleStep; of: ScheduleKind }
)

export interface EditorFlow {
  step: Step | null
  open: (kind: SimpleStep) => void
  openOn: (kind: ScheduleStep, of: ScheduleKind) => void
  close: () => void
  /** What was asked for while an image was being uploaded. */
  waiting: Intent | 'save' | null
  /** Goes on with `waiting` once the uploads have ended. */
  resume: () => void
  /** Saves, after any question that must come first. */
  requestSave: () => void
  begin: (intent: Intent) => void
  /** Goes on with an intent once the version that it acts on is saved. */
  proceed: (intent: Intent, document: DocumentView) => void
}

export const [EditorFlowContext, useEditorFlow] = requiredContext<EditorFlow>("The editor's dialogs")

const isStatus = (intent: Intent): intent is ReviewStatus => REVIEW_STATUSES.some((status) => status === intent)

/** Decides which dialog comes before each step. */
export function useEditorFlowState(session: EditorSession): EditorFlow {
  const { document, draft, collection, timeline, current } = session
  const [step, setStep] = useState<Step | null>(null)
  const [waiting, setWaiting] = useState<EditorFlow['waiting']>(null)
  const uploading = usePendingUploads().pending > 0
  const changeStatus = useAction('changeStatus', {
    success: ({ status }) => `Status: ${STATES[status].label}`,
  })
  const open = (kind: SimpleStep): void => setStep(document && { kind, document })

  function proceed(intent: Intent, document: DocumentView): void {
    if (!isStatus(intent)) {
      const unapproved =
        intent !== 'confirm' && intent !== 'add_to_release' && whyUnpublishable(document.status, collection)
      return setStep(unapproved ? { kind: 'approve_first', intent, document } : { kind: intent, document })
    }
    const suspends = suspendedByMoveBack(timeline, document.versionId, document.versionId === current?.id).length > 0
    if ((document.moveBackCancels || suspends) && isBefore(intent, document.status)) {
      return setStep({ kind: 'move_back', status: intent, document })
    }
    setStep(null)
    changeStatus.mutate({
      documentId: document.id,
      expectedVersionId: document.versionId,
      status: intent,
      expectedSchedules: fingerprintsOf(session),
    })
  }

  /** Whether a save can go ahead. If not, the reason is now on the screen. */
  function readyToSave(): boolean {
    if (session.conflict) open('conflict')
    return !session.saving && !session.conflict && session.validate()
  }

  function requestSave(): void {
    if (uploading) return setWaiting('save')
    if ((document && !draft) || !readyToSave()) return
    if (session.saveSuspends.length > 0 && !session.gone) open('suspend')
    else if (session.newerIn.length > 0 && !session.gone) open('newer_in_release')
    else void session.save()
  }

  function begin(intent: Intent): void {
    if (uploading) return setWaiting(intent)
    if (document && !draft) return proceed(intent, document)
    if (!readyToSave()) return
    if (document) setStep({ kind: 'save_first', intent, document })
    else void session.save().then((saved) => saved && proceed(intent, saved))
  }

  return {
    step,
    open,
    openOn: (kind, of) => setStep(document && { kind, of, document }),
    close() {
      setStep(null)
      if (waiting !== 'save') setWaiting(null)
    },
    proceed,
    requestSave,
    begin,
    waiting,
    resume() {
      setWaiting(null)
      if (waiting === 'save') requestSave()
      else if (waiting) begin(waiting)
    },
  }
}
