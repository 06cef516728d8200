import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { MergeDialog } from '@/components/merge/merge-dialog'
import { nameOfStop, namesOfStops } from '@/components/schedule/stop-wording'
import { Button } from '@/components/ui/button'
import { BAND_STYLE, Notice, QUIET_BAND_STYLE } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { isPending } from '@/lib/editing/documents/suspended-stops'
import { draftKey } from './draft-store'
import { stopNameOf } from './stop-address'
import { useStoredDraft } from './use-draft'
import { useEditorSession } from './use-session'

/**
 * Says which pending versions lack a change that comes before them, and offers to bring it into the first. That gives
 * the next one a change to bring in, so one button leads through them all in order.
 */
export function BaseNotice({ document }: { document: DocumentView }): ReactNode {
  const desk = useDesk()
  const { timeline, stop, current, can, adopt } = useEditorSession()
  const [merging, setMerging] = useState<{ stop: TimelineStop; versionId: string } | null>(null)

  // The draft's own notice covers a change to the live page under it.
  const isCovered = ({ pinsDraft }: TimelineStop): boolean => pinsDraft && !stop && document.correction !== null
  const lacking = timeline.filter((each) => isPending(each) && each.baseChanged && !isCovered(each))
  const [first] = lacking
  const firstKey = first && draftKey(desk, { kind: 'edit', documentId: document.id, ...stopNameOf(first) })
  const { draft } = useStoredDraft(firstKey ?? null)
  const isHere = (each: TimelineStop): boolean =>
    stop ? each.id === stop.id : each.kind === 'publish' && each.pinsDraft

  const dialog = merging && (
    <MergeDialog
      documentId={document.id}
      versionId={merging.versionId}
      {...stopNameOf(merging.stop)}
      onMerged={(merged) => {
        if (isHere(merging.stop)) adopt(merged)
        setMerging(null)
      }}
      onClose={() => setMerging(null)}
    />
  )
  const versionId = first?.pinsDraft ? current?.id : first?.versionId
  const needsHere = lacking.some(isHere)
  const next = timeline.filter(
    (each, place) => first && place > timeline.indexOf(first) && isPending(each) && each.versionId,
  )
  return (
    <>
      {first && versionId && (
        <Notice
          tone="warning"
          className={needsHere ? BAND_STYLE : QUIET_BAND_STYLE}
          actions={
            can('update') && (
              <Button
                size="sm"
                variant={needsHere ? 'primary' : 'secondary'}
                unavailable={draft && 'That version has unsaved text. Save or discard it first.'}
                onClick={() => setMerging({ stop: first, versionId })}
              >
                <span className="max-w-72 truncate">
                  {isHere(first) ? 'Bring the change in' : `Bring the change into ${nameOfStop(first)}`}
                </span>
              </Button>
            )
          }
        >
          {isHere(first) ? 'This version' : `The version in ${nameOfStop(first)}`} {whatItLacks(first, timeline)}
          {next.length > 0 && ` After it, ${namesOfStops(next)} will need the change too.`}
        </Notice>
      )}
      {dialog}
    </>
  )
}

function whatItLacks(stop: TimelineStop, timeline: TimelineStop[]): string {
  const earlier = timeline.slice(0, timeline.indexOf(stop))
  const previous = earlier.findLast(({ versionId }) => versionId && versionId === stop.previousVersionId)
  const base = timeline.find((each) => isPending(each) && each.versionId && each.versionId === stop.baseVersionId)
  if (base && !earlier.includes(base)) return `has text from ${nameOfStop(base)}, which will not be out by then.`
  if (!previous) return 'was written over a version that no longer comes before it.'
  return previous.role === 'live'
    ? 'was not written over the live page as it is now, and may erase a change to it.'
    : `was not written over ${nameOfStop(previous)} as it is now, and may erase a change made there.`
}
