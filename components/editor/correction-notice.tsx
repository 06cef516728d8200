import { useDeferredValue, useState, type ReactNode } from 'react'
import { useCorrectionCheck } from '@/components/diff/correction'
import { VersionDiff } from '@/components/diff/version-diff'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { BAND_STYLE, Notice } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { useEditorSession } from './use-session'

/** Warns for as long as the text on the screen lacks a correction that is live. */
export function CorrectionNotice({ document }: { document: DocumentView }): ReactNode {
  const { draft, readOnly, mayEdit, edit } = useEditorSession()
  const [showing, setShowing] = useState(false)
  const text = draft?.content ?? document
  const judged = useDeferredValue(text)
  const { lacking, loading, withFix } = useCorrectionCheck(document.id, document.correction, judged)
  if (!lacking || loading || !document.correction) return null

  const actions = (
    <>
      <Button size="sm" onClick={() => setShowing(true)}>
        Show the correction
      </Button>
      {mayEdit && (
        <Button
          size="sm"
          unavailable={
            !withFix && 'The same words have been changed here, so make the fix by hand if it is still needed.'
          }
          onClick={() => withFix && !readOnly && (judged === text || !draft) && edit(() => withFix)}
        >
          Add it here
        </Button>
      )}
    </>
  )
  return (
    <Notice tone="warning" actions={actions} className={BAND_STYLE}>
      The live page has a correction that this text lacks. Publishing it as it is would erase that.
      {showing && (
        <Dialog title="The correction" size="lg" onClose={() => setShowing(false)}>
          <VersionDiff documentId={document.id} {...document.correction} />
        </Dialog>
      )}
    </Notice>
  )
}
