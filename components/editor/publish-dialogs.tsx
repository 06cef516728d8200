import { useRouter } from 'next/navigation'
import type { ComponentProps, ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { useFromNow } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Notice } from '@/components/ui/notice'
import { quoted } from '@/components/ui/quoted'
import { STATES } from '@/components/ui/state-badge'
import type { DocumentView } from '@/lib/content/document-view'
import type { Status } from '@/lib/content/status'
import { draftKey, writeDraft } from './draft-store'
import { MOVES } from './status-menu'
import { useFlow } from './use-flow'
import { useSession } from './use-session'

const MINUTE_MS = 60_000

interface Props {
  document: DocumentView
}

export function StatusDialog({ document, status }: Props & { status: Status }): ReactNode {
  const { close } = useFlow()
  const { built } = useDesk()
  const published = built ? 'It goes live once the site is built' : 'Published'
  const change = useAction(useSession().actions.changeStatus, {
    inlineError: true,
    success: status === 'published' ? published : `Status: ${STATES[status].label}`,
    onSuccess: close,
  })
  const shared = {
    document,
    pending: change.isPending,
    error: change.error,
    onConfirm: () => change.mutate({ documentId: document.id, expectedVersionId: document.versionId, status }),
  }
  if (status === 'published') {
    return (
      <Consequence {...shared} title="Publish now?" confirmLabel="Publish now">
        will go live <Now />
        {document.liveVersionId && ', in place of the version that readers see'}.
      </Consequence>
    )
  }
  if (status === 'archived') {
    return (
      <Consequence {...shared} title="Archive this document?" confirmLabel="Archive" destructive>
        will be archived{document.liveVersionId && ' and taken off the site'} <Now />. You can bring it back as a draft.
      </Consequence>
    )
  }
  return (
    <Consequence {...shared} title="Move it back in review?" confirmLabel={MOVES[status]} destructive>
      will go back to “{STATES[status].label}”.
    </Consequence>
  )
}

export function UnpublishDialog({ document }: Props): ReactNode {
  const { close } = useFlow()
  const unpublish = useAction(useSession().actions.unpublish, {
    inlineError: true,
    success: 'Unpublished',
    onSuccess: close,
  })
  return (
    <Consequence
      document={document}
      title="Unpublish this page?"
      confirmLabel="Unpublish"
      destructive
      pending={unpublish.isPending}
      error={unpublish.error}
      onConfirm={() => unpublish.mutate({ documentId: document.id })}
    >
      will be taken off the site <Now />. Its text and history stay here.
    </Consequence>
  )
}

export function DeleteDialog({ document }: Props): ReactNode {
  const { viewer, workspace } = useDesk()
  const router = useRouter()
  const remove = useAction(useSession().actions.remove, {
    inlineError: true,
    success: 'Deleted',
    onSuccess() {
      writeDraft(draftKey(viewer.id, workspace.id, document.id), null)
      router.replace(`/w/${workspace.slug}/documents`)
    },
  })
  return (
    <Consequence
      document={document}
      title="Delete this document?"
      confirmLabel="Delete"
      destructive
      pending={remove.isPending || remove.isSuccess}
      error={remove.error}
      onConfirm={() => remove.mutate({ documentId: document.id })}
    >
      will be {document.liveVersionId && 'taken off the site and '}deleted with all its versions <Now />. This cannot be
      undone.
    </Consequence>
  )
}

/** One sentence about the document, which `children` finishes. Each of these changes also cancels a schedule. */
function Consequence({
  document,
  children,
  ...dialog
}: Props & Omit<ComponentProps<typeof ConfirmDialog>, 'onClose' | 'description'>): ReactNode {
  const { schedule } = useSession()
  const sentence = (
    <>
      <bdi>{quoted(document.title)}</bdi> {children}
    </>
  )
  return (
    <ConfirmDialog {...dialog} description={sentence} onClose={useFlow().close}>
      {schedule && (
        <Notice tone="warning">
          This cancels its schedule for <Instant at={schedule.publishAt} />.
        </Notice>
      )}
    </ConfirmDialog>
  )
}

function Now(): ReactNode {
  const minute = useFromNow((now) => new Date(now - (now % MINUTE_MS)).toISOString())
  return (
    <>
      now, <Instant at={minute} className="font-medium text-ink" />
      {useDesk().built && ' (readers see that once the site is built)'}
    </>
  )
}
