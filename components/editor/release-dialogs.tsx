import { useRouter } from 'next/navigation'
import { useState, useTransition, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { VersionDiff } from '@/components/diff/version-diff'
import { NewReleaseName, ReleaseChoice } from '@/components/releases/release-choice'
import { nameOfStop, suspensionOf } from '@/components/schedule/stop-wording'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Notice } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { suspendedBySaveAt, suspendedByTakingOut } from '@/lib/editing/documents/suspended-stops'
import { quoted } from '@/lib/platform/words'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { editorAddress } from './stop-address'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

/** Opens the page in a release, which may be a new one. The page joins it with the first save there. */
export function EditInReleaseDialog({ document }: { document: DocumentView }): ReactNode {
  const { slug } = useDesk().workspace
  const router = useRouter()
  const { can, draft, stop } = useEditorSession()
  const { close } = useEditorFlow()
  const [chosen, setChosen] = useState<ReleaseSummary | null>(null)
  const [name, setName] = useState('')
  const [leaving, startLeaving] = useTransition()
  function open({ id }: ReleaseSummary): void {
    if (id === stop?.id) close()
    else startLeaving(() => router.push(editorAddress(slug, document.id, { release: id })))
  }
  const create = useAction('createRelease', { inlineError: true, onSuccess: open })
  const mayCreate = can('publish')

  return (
    <ConfirmDialog
      title="Edit in a release"
      description="You start from the text that readers will have just before the release. Saving adds the page to it, and leaves the draft as it is."
      confirmLabel="Start editing"
      pending={create.isPending || leaving}
      unavailable={!chosen && !name.trim() && `Choose a release${mayCreate ? ', or name a new one' : ''}.`}
      error={create.error}
      onConfirm={() => (chosen ? open(chosen) : create.mutate({ name }))}
      onClose={close}
    >
      <ReleaseChoice value={chosen} onChange={setChosen} toWriteIn offersNew={mayCreate} />
      {!chosen && mayCreate && <NewReleaseName value={name} onChange={setName} />}
      {draft && <Notice>Your unsaved text stays here, and is not taken along.</Notice>}
    </ConfirmDialog>
  )
}

/** Takes the page out of the release that is open, and goes on to the draft. */
export function TakeOutDialog({ document }: { document: DocumentView }): ReactNode {
  const { slug } = useDesk().workspace
  const router = useRouter()
  const { close } = useEditorFlow()
  const [{ stop, timeline, draft }] = useState(useEditorSession())
  if (!stop?.release) return null

  const { id, name, fingerprint } = stop.release
  const removes = timeline.some((each) => each.id === id && !each.versionId)
  const suspended = suspendedByTakingOut(timeline, id)
  function leave(): void {
    close()
    if (!draft) router.push(editorAddress(slug, document.id))
  }
  return (
    <ActionDialog
      title={`Take this page out of ${quoted(name)}?`}
      description={
        removes
          ? 'The release will no longer take the page down.'
          : `The release will no longer publish version ${document.versionNumber}, which stays in the page’s history.`
      }
      confirmLabel="Take it out"
      destructive
      action="removeReleaseItem"
      input={{ releaseId: id, documentId: document.id, expectedFingerprint: fingerprint }}
      success={`Taken out of ${quoted(name)}`}
      onSuccess={leave}
      onClose={close}
    >
      {suspended.length > 0 && <Notice tone="warning">{suspensionOf('This', suspended)}</Notice>}
    </ActionDialog>
  )
}

interface UseDraftProps {
  document: DocumentView
  stop: TimelineStop
  onClose: () => void
}

/** Gives a release the draft in place of the version that it has, and shows what that changes. */
export function UseDraftDialog({ document: shown, stop, onClose }: UseDraftProps): ReactNode {
  const [{ id: documentId, versionId, versionNumber }] = useState(shown)
  const { timeline } = useEditorSession()
  const laterIds = timeline.slice(timeline.findIndex(({ id }) => id === stop.id) + 1).map(({ id }) => id)
  const suspended = suspendedBySaveAt(timeline, stop.id, laterIds)
  return (
    <ActionDialog
      title={`Use the draft in ${nameOfStop(stop)}?`}
      description={`The release will publish version ${versionNumber} in place of version ${stop.versionNumber}.`}
      size="lg"
      confirmLabel="Use the draft"
      action="putReleaseItem"
      input={{ releaseId: stop.id, documentId, action: 'publish', versionId }}
      success={`${nameOfStop(stop)} now has version ${versionNumber}`}
      onClose={onClose}
    >
      {suspended.length > 0 && <Notice tone="warning">{suspensionOf('This', suspended)}</Notice>}
      <VersionDiff documentId={documentId} fromVersionId={stop.versionId ?? undefined} toVersionId={versionId} />
    </ActionDialog>
  )
}
