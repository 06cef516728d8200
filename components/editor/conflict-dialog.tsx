import { useMemo, useState, type ReactNode } from 'react'
import { ContentDiff } from '@/components/diff/content-diff'
import { useVersionPair, VersionDiff } from '@/components/diff/version-diff'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Tabs } from '@/components/ui/tabs'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { keepMine } from './draft'
import { baseOf } from './use-draft'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

const VIEWS = [
  { value: 'theirs', label: 'What they changed' },
  { value: 'mine', label: 'If you keep yours' },
] as const

/** Resolves a conflict between unsaved text and a version that was saved meanwhile. Neither choice saves anything. */
export function ConflictDialog({ document }: { document: DocumentView }): ReactNode {
  const { draft, content, change, discard } = useEditorSession()
  const { close } = useEditorFlow()
  const [view, setView] = useState<'theirs' | 'mine'>('theirs')
  const [fromVersionId] = useState(draft?.base?.versionId ?? document.versionId)
  const pair = { documentId: document.id, fromVersionId, toVersionId: document.versionId }
  const base = useVersionPair(pair).data?.from
  const merged = useMemo(() => base && keepMine(base, content, document), [base, content, document])

  function keep(): void {
    if (merged) change((latest) => ({ ...latest, base: baseOf(document), content: merged }))
    close()
  }
  function take(): void {
    discard()
    close()
  }

  const footer = (
    <>
      <Button onClick={take}>Take theirs</Button>
      <Button variant="primary" unavailable={!merged && 'Their version has not loaded yet.'} onClick={keep}>
        Keep mine
      </Button>
    </>
  )
  return (
    <Dialog
      title={`${document.editedBy.name} saved while you were editing`}
      description="Keeping yours keeps each field that you changed, and takes the other fields from their version. Taking theirs discards your unsaved changes. Their version stays in the history either way."
      size="lg"
      onClose={close}
      footer={footer}
    >
      <div>
        <Tabs label="Comparison" value={view} tabs={VIEWS} onChange={setView} className="mb-3">
          {view === 'mine' && merged ? (
            <ContentDiff
              before={document}
              after={merged}
              caption={`From their version ${document.versionNumber} to yours`}
            />
          ) : (
            <VersionDiff {...pair} />
          )}
        </Tabs>
      </div>
    </Dialog>
  )
}
