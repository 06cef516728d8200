import { useMemo, useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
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
import { useEditorFlow, type Intent } from './use-flow'
import { useEditorSession } from './use-session'

export const SUSPENSION_NOTE = 'It will not go out until someone who may publish confirms the new version.'

/** Asks before a save that suspends a schedule. The dialog follows the document, which may go live while the question is open. */
export function SuspendDialog(): ReactNode {
  const { schedule, saveSuspends, collection, content, locales, save, saving } = useEditorSession()
  const { close } = useEditorFlow()
  const [pressed, setPressed] = useState<{ reconfirmAt?: string; scheduled: boolean; armed: ScheduleView | null }>()
  const { scheduled, armed } = pressed ?? {
    scheduled: saveSuspends,
    armed: saveSuspends ? schedule : null,
  }
  const armedAt = armed?.publishAt
  const passed = useFromNow((now) => armedAt !== undefined && Date.parse(armedAt) <= now)

  const asks = useWaitsFor(collection) === 'approval'
  const omissions = useMemo(() => omissionsIn(content.locales), [content.locales])

  function submit(reconfirmAt?: string): void {
    if (saving) return
    setPressed({ reconfirmAt, scheduled, armed })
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
        {scheduled ? 'Save and suspend' : 'Save as a draft'}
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
      title={scheduled ? 'Saving will suspend the schedule' : 'The schedule has changed'}
      description={
        scheduled
          ? SUSPENSION_NOTE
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
          .
        </p>
      )}
      {armed && <OmissionsNotice omissions={omissions} />}
    </Dialog>
  )
}

export function SaveFirstDialog({ intent }: { intent: Intent }): ReactNode {
  const { saveSuspends, save, saving } = useEditorSession()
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
      {suspends && <Notice tone="warning">Saving will suspend the schedule. {SUSPENSION_NOTE}</Notice>}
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
