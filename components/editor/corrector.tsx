'use client'

import { PenLine } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useMemo, useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useVersionPair } from '@/components/diff/version-diff'
import { UnsavedMergeDialog } from '@/components/merge/unsaved-merge-dialog'
import { Button, ButtonLink } from '@/components/ui/button'
import { BAND_STYLE, Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-layout'
import type { Preloaded } from '@/lib/api/desk'
import { mergeContent } from '@/lib/content/diff/merge-content'
import { toContent, type Content } from '@/lib/content/documents/content'
import type { VersionView } from '@/lib/content/documents/versions'
import type { Collection } from '@/lib/identity/access/context'
import { whyBlocked } from '@/lib/publishing/schedules/obstacles'
import { CorrectionDialog } from './correction-dialog'
import { DraftNotice } from './draft-notice'
import { LocaleTabs } from './locale-tabs'
import { Timeline } from './timeline'
import { UploadWaitDialog } from './upload-wait'
import { usePendingUploads } from './uploads'
import { useDraft } from './use-draft'
import { EditorTextContext, useEditorText, useEditorTextState } from './use-editor-text'
import { usePolledDocument, type InitialDocument } from './use-polled-document'

interface CorrectorProps {
  opened: InitialDocument
  firstLive: Preloaded<'getVersionPair'>
  collection: Collection
}

/** The editor's panes on a copy of the live version, which can only be published as a correction and never saved. */
export function Corrector({ opened, firstLive, collection }: CorrectorProps): ReactNode {
  const address = `/w/${useDesk().workspace.slug}/documents/${opened.document.id}`
  const router = useRouter()
  const { schedule, correction, gone, ...polled } = usePolledDocument(opened)
  const document = polled.document ?? opened.document
  const input = { ...firstLive.input, toVersionId: document.liveVersionId ?? firstLive.input.toVersionId }
  const live = (
    useDeskQuery('getVersionPair', input, { first: firstLive, refetchInterval: false }).data ?? firstLive.data
  ).to
  const copy = { ...document, ...toContent(live), versionId: live.id, versionNumber: live.number }
  const drafting = useDraft({
    place: { kind: 'correction', documentId: document.id },
    document: copy,
    editable: true,
    collection: collection.path,
    set: '',
  })
  const writing = useEditorTextState({
    ...drafting,
    document: copy,
    collection,
    set: '',
    mayEdit: true,
    correcting: true,
  })
  const [asking, setAsking] = useState(false)
  const [waiting, setWaiting] = useState(false)
  const uploading = usePendingUploads().pending > 0
  const [sent, setSent] = useState(false)

  const { draft } = drafting
  const hasNewerLive = draft !== null && draft.base?.versionId !== live.id
  const obstacle =
    gone || !document.liveVersionId
      ? 'The page is no longer live, so there is nothing to correct.'
      : whyBlocked('approved', collection, { correct: correction })

  function review(): void {
    setWaiting(uploading)
    setAsking(!uploading && writing.validate())
  }
  function finish(content: Content): void {
    setSent(true)
    drafting.forget({ content })
    router.push(address)
  }
  const buttons = (
    <>
      <ButtonLink href={address}>Back to the editor</ButtonLink>
      <Button
        variant="primary"
        pending={sent}
        unavailable={
          obstacle ??
          (hasNewerLive
            ? 'The live page has changed. Settle that first.'
            : !draft && !uploading && 'Nothing has been changed yet.')
        }
        onClick={review}
      >
        Review correction
      </Button>
    </>
  )
  return (
    <div className="flex grow flex-col lg:h-0 lg:min-h-120">
      <PageHeader parent={{ label: live.title, href: address }} title="Correct live page" actions={buttons} />
      {!gone && <Timeline {...polled} documentId={document.id} correcting mayCorrect />}
      <Notice tone={obstacle && !sent ? 'warning' : 'accent'} icon={PenLine} className={BAND_STYLE}>
        {(!sent && obstacle) || `You are editing a copy of version ${live.number}, which readers see.`}
        {!obstacle &&
          document.versionId !== live.id &&
          ` The draft, version ${document.versionNumber}, stays as it is and stays private.`}
      </Notice>
      <EditorTextContext value={writing}>
        {hasNewerLive && <NewerLiveNotice documentId={document.id} live={live} />}
        <DraftNotice drafting={drafting} conflict={hasNewerLive} />
        <LocaleTabs />
        {waiting && <UploadWaitDialog onDone={review} onClose={() => setWaiting(false)} />}
        {asking && !sent && (
          <CorrectionDialog
            documentId={document.id}
            live={live}
            schedule={schedule}
            timeline={polled.timeline}
            onDone={finish}
            onClose={() => setAsking(false)}
          />
        )}
      </EditorTextContext>
    </div>
  )
}

/** Shown when another version went live while the correction was being written. */
function NewerLiveNotice({ documentId, live }: { documentId: string; live: VersionView }): ReactNode {
  const { draft, content, change, discard } = useEditorText()
  const base = useVersionPair({ documentId, toVersionId: draft?.base?.versionId ?? live.id, whole: true }).data?.to
  const merged = useMemo(() => base && mergeContent({ base, ours: content, theirs: live }), [base, content, live])
  const [settling, setSettling] = useState(false)
  const overlaps = merged?.overlaps.length ?? 0

  function carry(carried: Content): void {
    change((latest) => ({ ...latest, base: { versionId: live.id, versionNumber: live.number }, content: carried }))
  }
  const actions = (
    <>
      <Button
        size="sm"
        variant="primary"
        unavailable={!merged && 'The earlier version has not loaded yet.'}
        onClick={() => (overlaps > 0 ? setSettling(true) : merged && carry(merged.content))}
      >
        Carry my changes over
      </Button>
      <Button size="sm" onClick={discard}>
        Start again
      </Button>
    </>
  )
  return (
    <Notice
      tone="warning"
      title={`Version ${live.number} went live while you were writing`}
      actions={actions}
      className={BAND_STYLE}
    >
      Your text is still here.
      {overlaps > 0 && ' Some of the words that you changed are different there, so you will choose what to keep.'}
      {settling && (
        <UnsavedMergeDialog
          title="Carry my changes over"
          description="This changes only the text on your screen. Nothing goes live until you publish the correction."
          merged={merged}
          names={{ ours: 'Yours', theirs: `Live (version ${live.number})` }}
          before={live}
          caption={`Your correction, from version ${live.number}`}
          onMerged={carry}
          onClose={() => setSettling(false)}
        />
      )}
    </Notice>
  )
}
