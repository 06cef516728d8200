import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { ActionDialog, type ActionDialogProps } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { CorrectionWarning } from '@/components/diff/correction'
import { RedateChoice } from '@/components/schedule/new-date'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import { PlacementNotice, usePlacement } from '@/components/schedule/placement-notice'
import { namesOfStops, suspensionOf, type NamedStop } from '@/components/schedule/stop-wording'
import { useWaitsFor } from '@/components/schedule/waits-for'
import { awaitingApproval, cancelledNounOf, ONCE_APPROVED } from '@/components/schedule/wording'
import { EnteredInstant } from '@/components/time/instant'
import { Now } from '@/components/time/now'
import { Notice } from '@/components/ui/notice'
import { STATES } from '@/components/ui/state-badge'
import type { ActionName } from '@/lib/api/desk'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { Status } from '@/lib/content/documents/status'
import type { Placement } from '@/lib/editing/documents/preview-placement'
import { suspendedByMoveBack, suspendedByRemoval } from '@/lib/editing/documents/suspended-stops'
import { quoted } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { replacing } from '@/lib/publishing/schedules/situation'
import { forgetDrafts } from './draft-store'
import { STATUS_MOVE_LABELS } from './status-menu'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'
import { fingerprintsOf, useShownSchedules } from './use-shown-schedules'

interface Props {
  document: DocumentView
}

export function StatusDialog({ document, status }: Props & { status: Status }): ReactNode {
  const { collection, timeline, current } = useEditorSession()
  const waits = useWaitsFor(collection)
  const placement = usePlacement(document.id, status === 'published' && document.releases.length > 0 ? 'now' : null)
  const shown = useShownSchedules()
  const { schedule, correction } = shown
  const { redate, dating } = useRedateChoice(document)
  const published = waits === 'build' ? 'It goes live once the site is built' : 'Published'
  const shared = {
    document,
    action: 'changeStatus',
    input: {
      documentId: document.id,
      expectedVersionId: document.versionId,
      status,
      redate: status === 'published' && redate,
      previousVersionId: placement?.previousVersionId ?? undefined,
      expectedSchedules: fingerprintsOf(shown),
    },
    success: status === 'published' ? published : `Status: ${STATES[status].label}`,
  } as const
  if (status === 'published') {
    return (
      <ChangeDialog
        {...shared}
        title="Publish now?"
        confirmLabel="Publish now"
        cancels={[schedule]}
        publishes
        placement={placement}
        dating={dating}
      >
        will go live <Now />
        {document.liveVersionId && ', in place of the version that readers see'}.
      </ChangeDialog>
    )
  }
  if (status === 'archived') {
    return (
      <ChangeDialog
        {...shared}
        title="Archive this document?"
        confirmLabel="Archive"
        suspends={suspendedByRemoval(timeline, 'archive')}
        destructive
      >
        will be archived{document.liveVersionId && ' and unpublished'} <Now />. You can bring it back as a draft.
        {liveTitleNote(document)}
      </ChangeDialog>
    )
  }
  const isDraft = document.versionId === current?.id
  return (
    <ChangeDialog
      {...shared}
      title="Move it back in review?"
      confirmLabel={STATUS_MOVE_LABELS[status]}
      cancels={
        isDraft && document.moveBackCancels
          ? [
              schedule?.kept && schedule.versionId !== document.versionId ? null : schedule,
              correction?.versionId === document.versionId ? correction : null,
            ]
          : []
      }
      suspends={suspendedByMoveBack(timeline, document.versionId, isDraft)}
      destructive
    >
      will go back to “{STATES[status].label}”.
    </ChangeDialog>
  )
}

export function RequestDialog({ document }: Props): ReactNode {
  const { schedule } = useShownSchedules()
  const placement = usePlacement(document.id, document.releases.length > 0 ? 'now' : null)
  const { redate, dating } = useRedateChoice(document)
  return (
    <ChangeDialog
      document={document}
      title="Request publication?"
      confirmLabel="Request approval"
      cancels={[schedule]}
      publishes
      placement={placement}
      dating={dating}
      action="requestPublish"
      input={{
        documentId: document.id,
        expectedVersionId: document.versionId,
        previousVersionId: placement?.previousVersionId ?? undefined,
        redate,
        ...replacing(schedule),
      }}
      success={awaitingApproval()}
    >
      will go live {ONCE_APPROVED}. Everyone who may approve it will be told.
    </ChangeDialog>
  )
}

export function UnpublishDialog({ document }: Props): ReactNode {
  const { timeline } = useEditorSession()
  const expectedSchedules = fingerprintsOf(useShownSchedules())
  return (
    <ChangeDialog
      document={{ ...document, title: document.liveTitle ?? document.title }}
      title="Unpublish this page?"
      confirmLabel="Unpublish"
      destructive
      suspends={suspendedByRemoval(timeline, 'unpublish')}
      action="unpublishDocument"
      input={{ documentId: document.id, expectedSchedules }}
      success="Unpublished"
    >
      will be unpublished <Now />. Its text and history stay here.
    </ChangeDialog>
  )
}

export function DeleteDialog({ document }: Props): ReactNode {
  const desk = useDesk()
  const router = useRouter()
  const { timeline } = useEditorSession()
  const releases = timeline.filter(({ role }) => role === 'release')
  const expectedSchedules = fingerprintsOf(useShownSchedules())
  const [leaving, setLeaving] = useState(false)
  function leave(): void {
    setLeaving(true)
    forgetDrafts(desk, document.id)
    router.replace(`/w/${desk.workspace.slug}/documents`)
  }
  return (
    <ChangeDialog
      document={document}
      title="Delete this document?"
      confirmLabel="Delete"
      destructive
      suspends={suspendedByRemoval(timeline, 'delete')}
      action="deleteDocument"
      input={{ documentId: document.id, expectedSchedules }}
      success="Deleted"
      onSuccess={leave}
      pending={leaving}
    >
      will be {document.liveVersionId && 'unpublished and '}deleted with all its versions <Now />. This cannot be
      undone.{liveTitleNote(document)}
      {releases.length > 0 && ` It leaves ${namesOfStops(releases)}.`}
    </ChangeDialog>
  )
}

/** The choice of a date for a page that returns to the site. It starts from what its schedule would have done. */
function useRedateChoice({ formerPublishedAt }: DocumentView): { redate: boolean; dating: ReactNode } {
  const [checked, setChecked] = useState(useEditorSession().schedule?.redate ?? false)
  const dating = <RedateChoice formerDate={formerPublishedAt} checked={checked} onChange={setChecked} />
  return { redate: checked && formerPublishedAt !== null, dating }
}

/** A sentence that gives the live page's title, if a newer draft has another. */
function liveTitleNote({ title, liveTitle }: DocumentView): string {
  return liveTitle === null || liveTitle === title ? '' : ` Readers know it as ${quoted(liveTitle)}.`
}

interface ChangeDialogProps<Name extends ActionName> extends Omit<ActionDialogProps<Name>, 'onClose' | 'description'> {
  document: DocumentView
  /** The schedules that the change cancels. Default: all that the document has. */
  cancels?: (ScheduleView | null)[]
  /** The releases that the change suspends. */
  suspends?: NamedStop[]
  publishes?: boolean
  placement?: Placement | null
  dating?: ReactNode
}

/** One sentence about the document, which `children` finishes, and what else the change would do. */
function ChangeDialog<Name extends ActionName>(props: ChangeDialogProps<Name>): ReactNode {
  const { document, cancels, suspends = [], publishes, placement, dating, children, ...dialog } = props
  const { schedule, takedown, correction } = useShownSchedules()
  const sentence = (
    <>
      <bdi>{quoted(document.title)}</bdi> {children}
    </>
  )
  return (
    <ActionDialog {...dialog} description={sentence} onClose={useEditorFlow().close}>
      {(cancels ?? [schedule, takedown, correction]).map(
        (each) =>
          each && (
            <Notice key={each.kind} tone="warning">
              This cancels its {cancelledNounOf(each)}
              {each.atOnce ? (
                ', which is waiting to go out'
              ) : (
                <>
                  {' for '}
                  <EnteredInstant at={each.publishAt} timeZone={each.timeZone} />
                </>
              )}
              .
            </Notice>
          ),
      )}
      {suspends.length > 0 && <Notice tone="warning">{suspensionOf('This', suspends)}</Notice>}
      <PlacementNotice placement={placement ?? null} />
      {publishes && (
        <CorrectionWarning documentId={document.id} correction={document.correction} versionId={document.versionId} />
      )}
      {dating}
      {publishes && <OmissionsNotice omissions={document.omissions} />}
    </ActionDialog>
  )
}
