import { useMemo, useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import {
  nameOfStop,
  namesOfStops,
  suspensionOf,
  untilConfirmed,
  type NamedStop,
} from '@/components/schedule/stop-wording'
import { useWaitsFor } from '@/components/schedule/waits-for'
import { ONCE_APPROVED } from '@/components/schedule/wording'
import { useFromNow } from '@/components/time/clock'
import { EnteredInstant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { whyUnpublishable } from '@/lib/content/documents/status'
import { omissionsIn } from '@/lib/content/markdown/render-markdown'
import { quoted } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { MoveTextButton } from './move-text-button'
import { stopNameOf } from './stop-address'
import { useEditorFlow, type Intent } from './use-flow'
import { useEditorSession } from './use-session'

/** Asks before a save that suspends a schedule or a release. The dialog follows the document, which may go live while the question is open. */
export function SuspendDialog(): ReactNode {
  const { schedule, stop, saveSuspends, collection, content, locales, save, saving } = useEditorSession()
  const { close } = useEditorFlow()
  const [pressed, setPressed] = useState<{ reconfirmAt?: string; suspended: NamedStop[]; armed: ScheduleView | null }>()
  const { suspended, armed } = pressed ?? {
    suspended: saveSuspends,
    armed: !stop && saveSuspends.some(({ kind }) => kind === 'publish') ? schedule : null,
  }
  const scheduled = suspended.length > 0
  const releases = suspended.filter(({ releaseName }) => releaseName !== null)
  const armedAt = armed?.publishAt
  const passed = useFromNow((now) => armedAt !== undefined && Date.parse(armedAt) <= now)

  const asks = useWaitsFor(collection) === 'approval'
  const omissions = useMemo(() => omissionsIn(content.locales), [content.locales])

  function submit(reconfirmAt?: string): void {
    if (saving) return
    setPressed({ reconfirmAt, suspended, armed })
    void save(reconfirmAt).then(close)
  }

  const footer = (
    <>
      <Button onClick={close}>Go back</Button>
      <Button
        variant={armedAt ? 'secondary' : 'primary'}
        pending={saving && !pressed?.reconfirmAt}
        onClick={() => submit()}
        data-autofocus
      >
        {scheduled ? 'Save and suspend' : stop ? 'Save' : 'Save as a draft'}
      </Button>
      {armedAt && (
        <Button variant="primary" pending={saving && Boolean(pressed?.reconfirmAt)} onClick={() => submit(armedAt)}>
          {asks ? 'Save and request approval' : 'Save and re-confirm'}
        </Button>
      )}
    </>
  )
  return (
    <Dialog
      title={scheduled ? `Saving will suspend ${namesOfStops(suspended)}` : 'The schedule has changed'}
      description={
        scheduled
          ? untilConfirmed(suspended)
          : 'It went live, or was cancelled or suspended, just now. Your changes are not on the site.'
      }
      onClose={close}
      footer={footer}
    >
      {armed && (
        <p>
          Or {asks ? 'ask for approval' : 're-confirm'} as you save:{' '}
          <bdi>{quoted(content.locales[locales[0] ?? '']?.title ?? '')}</bdi> then goes live with your changes{' '}
          {passed && asks ? (
            ONCE_APPROVED
          ) : (
            <>
              {passed ? 'now, having been due on' : 'on'}{' '}
              <EnteredInstant at={armed.publishAt} timeZone={armed.timeZone} className="font-semibold" />
              {asks && `, ${ONCE_APPROVED}`}
            </>
          )}
          .{releases.length > 0 && ` ${namesOfStops(releases)} will be suspended all the same.`}
        </p>
      )}
      {stop && suspended.some((each) => each.releaseName !== (stop.release?.name ?? null)) && (
        <p>A later version of this page was written without your change. You can bring the change into it next.</p>
      )}
      {armed && <OmissionsNotice omissions={omissions} />}
    </Dialog>
  )
}

/** Asks before the first save of a draft beside a release's newer text, since the writer may have meant that one. */
export function NewerInReleaseDialog(): ReactNode {
  const { newerIn, save, saving } = useEditorSession()
  const { close } = useEditorFlow()
  const [releases] = useState(newerIn)
  const footer = (
    <>
      <Button onClick={close}>Go back</Button>
      <Button pending={saving} onClick={() => void save().then(close)} data-autofocus>
        Save as a separate draft
      </Button>
    </>
  )
  return (
    <Dialog
      title="This page has newer text in a release"
      description={`You have edited the draft, which lacks the text in ${namesOfStops(releases)}. What you save in the draft is not part of any release.`}
      onClose={close}
      footer={footer}
    >
      <div className="flex flex-col items-start gap-2">
        {releases.map((release) => (
          <MoveTextButton key={release.id} to={stopNameOf(release)}>
            Move my changes to {nameOfStop(release)}
          </MoveTextButton>
        ))}
      </div>
    </Dialog>
  )
}

export function SaveFirstDialog({ intent }: { intent: Intent }): ReactNode {
  const { saveSuspends, newerIn, save, saving } = useEditorSession()
  const flow = useEditorFlow()
  const [suspends] = useState(saveSuspends)
  return (
    <ConfirmDialog
      title="Save your changes first?"
      description="Only a saved version can be reviewed, scheduled or published. This one will be exactly what you see now."
      confirmLabel="Save and continue"
      pending={saving}
      onConfirm={() => void save().then((saved) => (saved ? flow.proceed(intent, saved) : flow.close()))}
      onClose={flow.close}
    >
      {suspends.length > 0 && <Notice tone="warning">{suspensionOf('Saving', suspends)}</Notice>}
      {newerIn.length > 0 && (
        <Notice tone="warning">This is the draft, which lacks the text in {namesOfStops(newerIn)}.</Notice>
      )}
    </ConfirmDialog>
  )
}

export function ApproveFirstDialog({ intent, document }: { intent: Intent; document: DocumentView }): ReactNode {
  const { collection } = useEditorSession()
  const flow = useEditorFlow()
  return (
    <ActionDialog
      title="Approve this version first?"
      description={whyUnpublishable(document.status, collection)}
      confirmLabel="Approve and continue"
      action="changeStatus"
      input={{ documentId: document.id, expectedVersionId: document.versionId, status: 'approved' }}
      onSuccess={(approved) => flow.proceed(intent, approved)}
      onClose={flow.close}
    />
  )
}
