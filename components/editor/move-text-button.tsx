import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Button, type ButtonProps } from '@/components/ui/button'
import type { StopName } from '@/lib/editing/documents/find-stop'
import { draftKey, moveDraft, type DraftPlace } from './draft-store'
import { editorAddress } from './stop-address'
import { useStoredDraft } from './use-draft'
import { useEditorSession } from './use-session'

/** Takes the unsaved text to another stop, and opens that. */
export function MoveTextButton({
  to,
  children,
  ...look
}: { to: StopName } & Pick<ButtonProps, 'size' | 'variant' | 'children'>): ReactNode {
  const desk = useDesk()
  const router = useRouter()
  const { document, place } = useEditorSession()
  const target: DraftPlace = { kind: 'edit', documentId: document?.id ?? '', ...to }
  const isTaken = useStoredDraft(draftKey(desk, target)).draft !== null

  function move(): void {
    moveDraft(desk, place, target)
    router.push(editorAddress(desk.workspace.slug, document?.id ?? '', to))
  }
  return (
    <Button
      {...look}
      className="max-w-full *:min-w-0"
      unavailable={isTaken && 'It has unsaved text of its own. Save or discard that first.'}
      onClick={move}
    >
      <span className="truncate">{children}</span>
    </Button>
  )
}
