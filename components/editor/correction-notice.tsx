import { useDeferredValue, useState, type ReactNode } from 'react'
import { useCorrectionCheck } from '@/components/diff/correction'
import { FoldedDiff } from '@/components/diff/folded-diff'
import { VersionDiff } from '@/components/diff/version-diff'
import { MergeDialog } from '@/components/merge/merge-dialog'
import { UnsavedMergeDialog } from '@/components/merge/unsaved-merge-dialog'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { BAND_STYLE, Notice } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { useEditorSession } from './use-session'

/**
 * Warns for as long as the text on the screen lacks a change to the live page. A saved draft is merged on the server,
 * which remembers how its overlaps were settled. Unsaved text is merged where it is.
 */
export function CorrectionNotice({ document }: { document: DocumentView }): ReactNode {
  const { draft, conflict, readOnly, mayEdit, edit, adopt } = useEditorSession()
  const [open, setOpen] = useState<'change' | 'saved' | 'unsaved' | null>(null)
  const { id, versionId, correction } = document
  const text = draft?.content ?? document
  const judged = useDeferredValue(text)
  const { lacking, merged } = useCorrectionCheck(id, correction, judged)
  if (!lacking || !merged || !correction || conflict) return null

  const close = (): void => setOpen(null)
  const actions = (
    <>
      <Button size="sm" onClick={() => setOpen('change')}>
        Show the change
      </Button>
      {mayEdit && (
        <Button size="sm" variant="primary" onClick={() => !readOnly && setOpen(draft ? 'unsaved' : 'saved')}>
          Bring the change in
        </Button>
      )}
    </>
  )
  return (
    <Notice tone="warning" actions={actions} className={BAND_STYLE}>
      The live page has a change that this text lacks, such as a correction or an undo. Publishing it as it is would
      erase that.
      {open === 'change' && (
        <Dialog title="The change to the live page" size="lg" onClose={close}>
          <VersionDiff documentId={id} {...correction} />
        </Dialog>
      )}
      {open === 'saved' && (
        <MergeDialog
          documentId={id}
          versionId={versionId}
          previousVersionId={correction.toVersionId}
          onMerged={adopt}
          onClose={close}
        />
      )}
      {open === 'unsaved' && (
        <UnsavedMergeDialog
          title="Bring the change in"
          description="This changes only the text on your screen, which is not saved until you save it."
          merged={judged === text ? merged : undefined}
          names={{ ours: 'Yours', theirs: 'The live page' }}
          before={text}
          caption="What this changes in your text"
          onMerged={(content) => edit(() => content)}
          onClose={close}
        >
          <FoldedDiff what="the change by itself" documentId={id} {...correction} />
        </UnsavedMergeDialog>
      )}
    </Notice>
  )
}
