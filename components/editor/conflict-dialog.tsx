import { useMemo, useState, type ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { FoldedDiff } from '@/components/diff/folded-diff'
import { useVersionPair } from '@/components/diff/version-diff'
import { UnsavedMergeDialog } from '@/components/merge/unsaved-merge-dialog'
import { Button } from '@/components/ui/button'
import { mergeContent } from '@/lib/content/diff/merge-content'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { baseOf } from './use-draft'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

/** Merges unsaved text with the version that has replaced the one it was started from. Nothing here saves anything. */
export function ConflictDialog({ document }: { document: DocumentView }): ReactNode {
  const { draft, content, change, discard } = useEditorSession()
  const { close } = useEditorFlow()
  const { id, versionId, versionNumber, liveVersionId, editedBy } = document
  const [fromVersionId] = useState(draft?.base?.versionId ?? versionId)
  const pair = { documentId: id, fromVersionId, toVersionId: versionId }
  const query = useVersionPair(pair)
  const base = query.data?.from
  const merged = useMemo(
    () => (base ? mergeContent({ base, ours: content, theirs: document }) : undefined),
    [base, content, document],
  )

  function take(): void {
    discard()
    close()
  }
  return (
    <UnsavedMergeDialog
      title={`Merge your text with version ${versionNumber}`}
      description={`${editedBy.name} saved that version${versionId === liveVersionId ? ', and it is live' : ''}. It stays in the history, and the merged text is not saved until you save it.`}
      merged={merged}
      loading={<QueryState query={query}>{() => null}</QueryState>}
      names={{ ours: 'Yours', theirs: `Theirs (version ${versionNumber})` }}
      before={document}
      caption={`What saving would change in version ${versionNumber}`}
      actions={<Button onClick={take}>Discard my changes</Button>}
      onMerged={(text) => change((latest) => ({ ...latest, base: baseOf(document), content: text }))}
      onClose={close}
    >
      <FoldedDiff what="what they changed" startsOpen={merged?.overlaps.length === 0} {...pair} />
    </UnsavedMergeDialog>
  )
}
