import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { useCustomAction, useRunAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Dialog } from '@/components/ui/dialog'
import type { PageOutcomes } from '@/lib/editing/releases/page-outcomes'
import { LIMITS } from '@/lib/platform/limits'
import { plural } from '@/lib/platform/words'
import { ReleaseActionDialog, type ReleaseDialogProps } from './release-action-dialog'
import { SkippedPages } from './skipped-pages'

/** Ends work on many pages with a toast or, if it skipped any, with a dialog that says why. `title` words what was done. */
function useEnding(
  title: (done: number) => string,
  onClose: () => void,
): [ReactNode, (outcomes: PageOutcomes) => void] {
  const [outcomes, setOutcomes] = useState<PageOutcomes>()
  const dialog = outcomes && (
    <Dialog
      title={outcomes.done > 0 ? title(outcomes.done) : 'Nothing was changed'}
      description={`${plural(outcomes.skipped, 'page needs', 'pages need')} a closer look, and can be dealt with in the list.`}
      size="md"
      onClose={onClose}
      footer={
        <Button variant="primary" data-autofocus onClick={onClose}>
          Done
        </Button>
      }
    >
      <SkippedPages {...outcomes} />
    </Dialog>
  )
  function end(result: PageOutcomes): void {
    if (result.skipped > 0) return setOutcomes(result)
    toast.success(title(result.done))
    onClose()
  }
  return [dialog, end]
}

export function ApproveAllDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const [ending, end] = useEnding((done) => `${plural(done, 'page')} approved`, onClose)
  const pages = plural(release.readiness?.unreviewed ?? 0, 'page')
  const next = release.state === 'planning' ? 'scheduled' : 'confirmed'
  return (
    ending ?? (
      <ReleaseActionDialog
        title={`Approve ${pages}`}
        description={`These versions will have passed review. Nothing goes out until the release is ${next}.`}
        confirmLabel={`Approve ${pages}`}
        action="approveReleaseItems"
        needs="edit"
        lists={{ only: 'unreviewed', caption: 'This is what readers would see change.' }}
        onSuccess={end}
        release={release}
        onClose={onClose}
      />
    )
  )
}

export function MergeAllDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const run = useRunAction()
  const [total] = useState(release.readiness?.baseChanged ?? 0)
  const [tried, setTried] = useState(0)
  const [ending, end] = useEnding((done) => `The change was brought into ${plural(done, 'page')}`, onClose)

  async function mergeAll(releaseId: string): Promise<PageOutcomes> {
    const all: PageOutcomes = { done: 0, skipped: 0, reasons: [] }
    let cursor: string | undefined
    do {
      const { done, skipped, reasons, nextCursor } = await run('mergeReleaseItems', { releaseId, cursor })
      all.done += done
      all.skipped += skipped
      all.reasons = [...all.reasons, ...reasons].slice(0, LIMITS.listItems)
      setTried(all.done + all.skipped)
      cursor = nextCursor ?? undefined
    } while (cursor)
    return all
  }
  const merge = useCustomAction(mergeAll, { inlineError: true, onSuccess: end })

  return (
    ending ?? (
      <ConfirmDialog
        title="Bring all changes in"
        description={`${total === 1 ? 'One page' : `Each of ${plural(total, 'page')}`} gets a new version in this release, with its own text and the change that now comes before it. A page where both changed the same passage is left for you to settle. Nothing goes out yet.`}
        confirmLabel="Bring them in"
        pending={merge.isPending}
        error={merge.error}
        onConfirm={() => merge.mutate(release.id)}
        onClose={onClose}
      >
        {merge.isPending && tried > 0 && (
          <p role="status" className="text-muted">
            {tried.toLocaleString('en')} of {plural(Math.max(tried, total), 'page')} done. Keep this window open.
          </p>
        )}
      </ConfirmDialog>
    )
  )
}
