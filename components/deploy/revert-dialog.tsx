import { useState, type ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { AS_OPENED, useDeskQuery } from '@/components/data/use-desk-query'
import { FoldedDiff } from '@/components/diff/folded-diff'
import { Outcome, OutcomeList } from '@/components/list/outcome'
import { describeCounts, ONCE_APPROVED, VERBS } from '@/components/schedule/wording'
import { Now } from '@/components/time/now'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Dialog } from '@/components/ui/dialog'
import { Pager } from '@/components/ui/pager'
import { plural, quoted } from '@/lib/platform/words'
import type { RevertItem } from '@/lib/publishing/deployments/plan-revert'
import type { RevertPreview } from '@/lib/publishing/deployments/preview-revert'

interface RevertDialogProps {
  deploymentId: string
  /** Called with the id of the undo's deployment. */
  onDone: (deploymentId: string) => void
  onClose: () => void
}

/** Previews an undo page by page, and then makes exactly that one. It is not polled, so a change behind it is refused. */
export function RevertDialog({ deploymentId, onDone, onClose }: RevertDialogProps): ReactNode {
  const [cursor, setCursor] = useState<string | null>(null)
  const query = useDeskQuery('previewRevert', { deploymentId, cursor: cursor ?? undefined }, AS_OPENED)
  const release = useDeskQuery('getDeployment', { deploymentId }, AS_OPENED).data?.release
  const [stopped, setStopped] = useState<RevertPreview>()
  const preview = query.data
  const revert = useAction('revertAsPreviewed', {
    inlineError: true,
    success: ({ reverted, waitsFor }) => `${plural(reverted, 'page')} ${OUTCOMES[waitsFor ?? 'now']}`,
    onSuccess: (result) => (result.skipped > (preview?.skipped ?? 0) ? setStopped(result) : onDone(result.id)),
  })

  if (stopped) {
    const done = (): void => onDone(stopped.id)
    return (
      <Dialog title="Some pages were left alone" size="lg" onClose={done} footer={<Button onClick={done}>Done</Button>}>
        <Items items={stopped.items.filter(({ outcome }) => outcome === 'skipped')} />
      </Dialog>
    )
  }
  const reverted = preview?.reverted ?? 0
  return (
    <ConfirmDialog
      title={release ? `Undo the release ${quoted(release.name)}?` : 'Undo this deployment?'}
      description={preview && <Sentence preview={preview} />}
      size="lg"
      confirmLabel={
        preview?.waitsFor === 'approval' ? 'Request approval' : preview ? `Undo ${plural(reverted, 'page')}` : 'Undo'
      }
      destructive
      unavailable={
        !preview || query.isFetching ? 'The preview has not loaded yet.' : reverted === 0 && 'No page can be put back.'
      }
      pending={revert.isPending}
      error={revert.error}
      onConfirm={() => revert.mutate({ deploymentId, expectedFingerprint: preview?.fingerprint })}
      onClose={onClose}
    >
      <QueryState query={query} skeletonRows={3}>
        {(page) => (
          <div className="[&>nav]:-mb-4 [&>nav]:px-0!">
            <Items items={page.items} busy={query.isPlaceholderData} />
            {(cursor || page.nextCursor) && <Pager page={page} noun="page" cursor={cursor} onCursor={setCursor} />}
          </div>
        )}
      </QueryState>
    </ConfirmDialog>
  )
}

const OUTCOMES = {
  now: 'undone',
  build: 'will go back once the site is built',
  approval: `will go back ${ONCE_APPROVED}`,
}

function Sentence({ preview: { reverted, removals, skipped, waitsFor } }: { preview: RevertPreview }): ReactNode {
  if (reverted === 0) return 'None of its pages can be put back. Each says why.'
  const { subject, verb } = describeCounts({ publications: reverted - removals, removals }, VERBS.undo)
  return (
    <>
      {subject} will {verb} {waitsFor === 'approval' ? ONCE_APPROVED : <Now />}.
      {skipped > 0 && ` ${plural(skipped, 'page')} will be left alone.`}
    </>
  )
}

const SCHEDULE_FATES = {
  suspended: 'Its schedule will need re-confirmation.',
  cancelled: 'Its pending publication or takedown is cancelled, and a later undo will not bring that back.',
}

function Items({ items, busy }: { items: RevertItem[]; busy?: boolean }): ReactNode {
  return (
    <OutcomeList label="Pages in the undo" busy={busy}>
      {items.map(({ documentId, title, reason, versionId, replacedVersionId, schedule }) => (
        <Outcome
          key={documentId}
          title={title}
          skipped={reason}
          detail={
            !versionId ? 'Will be unpublished' : replacedVersionId ? 'Goes back to its earlier version' : 'Comes back'
          }
        >
          {schedule && <p className="text-xs text-warning">{SCHEDULE_FATES[schedule]}</p>}
          {!reason && versionId && replacedVersionId && (
            <FoldedDiff
              what="the changes"
              documentId={documentId}
              fromVersionId={replacedVersionId}
              toVersionId={versionId}
            />
          )}
        </Outcome>
      ))}
    </OutcomeList>
  )
}
