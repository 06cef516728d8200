import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { MergeDialog } from '@/components/merge/merge-dialog'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { may } from '@/lib/identity/access/permissions'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { useLacksCorrection, type CorrectionProps } from './correction'
import { FoldedDiff } from './folded-diff'

interface BaseChangeProps extends CorrectionProps {
  schedule: ScheduleView
  onMerged: (document: DocumentView) => void
}

/** Says in a review that what comes before the version has changed since it was written, and offers to bring that in. */
export function BaseChange({ schedule, onMerged, ...props }: BaseChangeProps): ReactNode {
  const desk = useDesk()
  const { lacking, name } = useLacksCorrection(props)
  const [merging, setMerging] = useState(false)
  const { documentId, versionId, correction } = props
  if (!correction) return null

  const { kind, kept, revertsId } = schedule
  const collection = desk.collections.find(({ path }) => path === schedule.collection)
  const mayMerge = lacking && !revertsId && collection && may(desk, 'update', collection)
  const stop = kind === 'correct' ? 'correct' : kept && versionId === schedule.versionId ? 'publish' : undefined
  const button = (
    <Button size="sm" variant="primary" onClick={() => setMerging(true)}>
      Bring the change in
    </Button>
  )
  return (
    <section aria-label="Change since it was written">
      <Notice
        tone={lacking ? 'warning' : 'success'}
        title="What comes before this version has changed"
        actions={mayMerge && button}
        className="mb-1"
      >
        {lacking
          ? `${name} does not have that change. It was written earlier, so it may erase a fix, or carry out text that was withdrawn or is not out yet.`
          : `${name} has that change too.`}
      </Notice>
      <FoldedDiff what="that change" documentId={documentId} {...correction} />
      {merging && (
        <MergeDialog
          documentId={documentId}
          versionId={versionId}
          schedule={stop}
          previousVersionId={correction.toVersionId}
          onMerged={onMerged}
          onClose={() => setMerging(false)}
        />
      )}
    </section>
  )
}
