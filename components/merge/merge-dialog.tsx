import type { ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { AS_OPENED, useDeskQuery } from '@/components/data/use-desk-query'
import { FoldedDiff } from '@/components/diff/folded-diff'
import { useVersionPair } from '@/components/diff/version-diff'
import { nameOfStop } from '@/components/schedule/stop-wording'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { StopName } from '@/lib/editing/documents/find-stop'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { capitalized } from '@/lib/platform/words'
import { MergeView } from './merge-view'
import { useSettlement } from './use-settlement'

export interface MergeDialogProps extends StopName {
  documentId: string
  /** The version to bring the change into: the draft, or that of the release or the schedule named. */
  versionId: string
  /** The version that was shown as the one before it. Unless given, it is whichever that is now. */
  previousVersionId?: string | null
  /** Called before `onClose`, with the document at the merged version. */
  onMerged?: (document: DocumentView) => void
  onClose: () => void
}

/** Brings the change to a version's base into that version, and saves the result. */
export function MergeDialog(props: MergeDialogProps): ReactNode {
  const { documentId, versionId, release, schedule, onMerged, onClose } = props
  const stop = { documentId, expectedVersionId: versionId, release, schedule }
  const preview = useDeskQuery(
    'previewMerge',
    { ...stop, previousVersionId: props.previousVersionId ?? undefined },
    { ...AS_OPENED, placeholderData: undefined },
  )
  const previousVersionId = preview.data?.previousVersionId ?? undefined
  const pair = useVersionPair(
    { documentId, fromVersionId: previousVersionId, toVersionId: versionId },
    preview.data !== undefined,
  )
  const timeline = useDeskQuery('getTimeline', { documentId }, AS_OPENED).data ?? []
  const here = release ? timeline.find(({ releaseId }) => releaseId === release) : undefined
  const previous = timeline.find((each) => each !== here && each.versionId === previousVersionId)
  const [ownName, previousName] = [here && placeName(here), previous && placeName(previous)]
  const settlement = useSettlement(pair.data && preview.data, { saves: true })
  const lacksChange = preview.data?.lacksChange ?? true
  const merge = useAction('mergeDocument', {
    inlineError: true,
    success: 'The change is in',
    onSuccess(document) {
      onMerged?.(document)
      onClose()
    },
  })

  function submit(): void {
    const choices = settlement.choices.filter((choice) => choice !== undefined)
    merge.mutate({ ...stop, previousVersionId, ...(choices.length > 0 && { choices }) })
  }

  const footer = (
    <>
      <Button onClick={onClose}>Not now</Button>
      <Button
        type="submit"
        variant="primary"
        pending={merge.isPending}
        unavailable={preview.error?.message ?? settlement.unavailable}
      >
        {lacksChange ? 'Save with the change' : 'Mark it as brought in'}
      </Button>
    </>
  )
  return (
    <Dialog
      title="Bring the change in"
      description={`${ownName ? `The version in ${ownName}` : 'This version'} was not written over ${previousName ?? 'what comes before it'} as that is now. Bringing the change in is an edit, so nothing goes live until someone confirms or publishes it.`}
      size="lg"
      onClose={onClose}
      onSubmit={submit}
      footer={footer}
    >
      {merge.error && !preview.error && <Notice tone="danger">{merge.error.message}</Notice>}
      {/* Focus starts on the changes, so that the arrow keys scroll them and a stray Enter saves nothing. */}
      <div role="group" aria-label="Changes" tabIndex={0} data-autofocus className="flex flex-col gap-3 outline-none">
        <QueryState query={preview} skeletonRows={3}>
          {({ baseVersionId }) => (
            <QueryState query={pair} skeletonRows={3}>
              {({ from: theirs, to: ours }) => {
                const change = previousVersionId && baseVersionId !== previousVersionId && (
                  <FoldedDiff
                    what="the change by itself"
                    documentId={documentId}
                    toVersionId={previousVersionId}
                    {...(baseVersionId ? { fromVersionId: baseVersionId } : { whole: true })}
                  />
                )
                return lacksChange ? (
                  <MergeView
                    settlement={settlement}
                    names={{
                      ours: ownName ? `${ownName} (this version)` : `This version (${ours.number})`,
                      theirs: `${capitalized(previousName ?? 'the change')} (version ${theirs?.number})`,
                    }}
                    before={ours}
                    caption={`What this changes in version ${ours.number}`}
                  >
                    {change}
                  </MergeView>
                ) : (
                  <>
                    <Notice tone="success">
                      Version {ours.number} has all of the change already, so its text stays as it is.
                    </Notice>
                    <div>{change}</div>
                  </>
                )
              }}
            </QueryState>
          )}
        </QueryState>
      </div>
    </Dialog>
  )
}

function placeName(stop: TimelineStop): string {
  return stop.role === 'live' ? 'the live page' : stop.role === 'draft' ? 'the draft' : nameOfStop(stop)
}
