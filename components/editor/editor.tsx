'use client'

import { usePathname, useRouter } from 'next/navigation'
import { useEffect, useEffectEvent, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useShortcut } from '@/components/ui/shortcuts'
import { EditorHeader } from './editor-header'
import { EditorNotices } from './editor-notices'
import { LocaleTabs } from './locale-tabs'
import { StepDialog } from './step-dialog'
import { editorAddress } from './stop-address'
import { Timeline } from './timeline'
import { SaveAfterUploads, UploadWaitDialog } from './upload-wait'
import { EditorTextContext } from './use-editor-text'
import { EditorFlowContext, useEditorFlowState } from './use-flow'
import { EditorSessionContext, useEditorSessionState, type EditorProps, type EditorSession } from './use-session'

export function Editor(props: EditorProps): ReactNode {
  const session = useEditorSessionState(props)
  const flow = useEditorFlowState(session)
  useDocumentAddress(props.opened?.document.id, session)
  const title = session.document?.title !== props.opened?.document.title && session.document?.title

  useShortcut('s', (event) => {
    if (!session.mayEdit) return
    event.preventDefault()
    if (!flow.step && !flow.waiting) flow.requestSave()
  })

  return (
    <EditorSessionContext value={session}>
      <EditorFlowContext value={flow}>
        {/* A save loads no page, so the page's own title would stay. React puts the newest title first. */}
        {title && <title key={title}>{`${title} · Presstime`}</title>}
        <div className="flex grow flex-col lg:h-0 lg:min-h-120">
          <EditorHeader />
          {session.document && !session.gone && (
            <Timeline
              {...session}
              documentId={session.document.id}
              mayCorrect={session.can('update') && session.can('publish')}
            />
          )}
          <EditorNotices />
          <EditorTextContext value={session}>
            <LocaleTabs />
          </EditorTextContext>
        </div>
        {flow.step && <StepDialog key={flow.step.kind} step={flow.step} />}
        {flow.waiting === 'save' ? (
          <SaveAfterUploads onDone={flow.resume} />
        ) : (
          flow.waiting && <UploadWaitDialog onDone={flow.resume} onClose={flow.close} />
        )}
      </EditorFlowContext>
    </EditorSessionContext>
  )
}

/**
 * Gives a new document's address a `draft` parameter while it is unsaved, and the document's id once it is saved.
 * Neither is a navigation, which would drop the caret and any open dialog.
 */
function useDocumentAddress(openedId: string | undefined, { document, place, draft, at }: EditorSession): void {
  const { slug } = useDesk().workspace
  const router = useRouter()
  const pathname = usePathname()
  const id = document?.id
  const isAtStop = Boolean(at.release ?? at.schedule)
  const name = draft && place.kind === 'new' ? place.name : null

  useEffect(() => {
    const address = new URL(window.location.href)
    if (!name || address.searchParams.get('draft') === name) return
    address.searchParams.set('draft', name)
    window.history.replaceState(null, '', address)
  }, [name])

  useEffect(() => {
    if (!id || id === openedId) return
    // Text from a deleted document's stop became a new document, which is not at that stop.
    if (isAtStop) router.replace(editorAddress(slug, id))
    else window.history.replaceState(null, '', editorAddress(slug, id))
  }, [id, openedId, slug, isAtStop, router])

  // Going back to a replaced address restores the page first rendered there, which is not the document's own.
  const reopen = useEffectEvent(() => {
    if (!pathname.endsWith(`/${id ?? 'new'}`)) router.refresh()
  })
  useEffect(() => reopen(), [pathname])
}
