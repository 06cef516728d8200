import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { useDesk } from '@/components/data/desk'
import { useCustomAction, useRunAction } from '@/components/data/use-action'
import { Button, ButtonLink } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { plural, quoted } from '@/lib/platform/words'
import type { AddedItems } from '@/lib/publishing/releases/add-items'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { ActionChoice, type Action } from './action-choice'
import { releaseHref } from './addresses'
import { NewReleaseName, ReleaseChoice } from './release-choice'
import { SkippedPages } from './skipped-pages'
import { editWarning } from './wording'

interface AddToReleaseDialogProps {
  selection: { ids: string[] } | { set: string }
  /** Without it, the dialog asks. */
  action?: Action
  onAdded?: (release: ReleaseSummary) => void
  onClose: () => void
}

/** The release is null if it would have been new, and no page could be added to it. */
type Result = AddedItems & { release: ReleaseSummary | null }

export function AddToReleaseDialog({
  selection: given,
  action: fixed,
  onAdded,
  onClose,
}: AddToReleaseDialogProps): ReactNode {
  const { slug } = useDesk().workspace
  const router = useRouter()
  const run = useRunAction()
  // The caller may clear its selection while the outcome is still shown.
  const [selection] = useState(given)
  const [action, setAction] = useState(fixed ?? 'publish')
  const [chosen, setChosen] = useState<ReleaseSummary | null>(null)
  const [name, setName] = useState('set' in selection ? selection.set : '')

  async function addPages(existing: ReleaseSummary | null): Promise<Result> {
    const release = existing ?? (await run('createRelease', { name }))
    // If adding fails, a second try uses the release that this one made.
    setChosen(release)
    const added = await run('addReleaseItems', { releaseId: release.id, ...selection, action })
    if (existing || added.added > 0) return { ...added, release }
    await run('deleteRelease', { releaseId: release.id, expectedFingerprint: release.fingerprint })
    return { ...added, release: null }
  }

  const add = useCustomAction(addPages, {
    inlineError: true,
    onSuccess(result) {
      const { release, added, skipped } = result
      if (release && added > 0) onAdded?.(release)
      if (!release || skipped > 0) return setResult(result)
      toast.success(`${plural(added, 'page')} added to ${quoted(release.name)}`, {
        action: { label: 'Open', onClick: () => router.push(releaseHref(slug, release.id)) },
      })
      onClose()
    },
  })
  const [result, setResult] = useState<Result>()

  if (result) {
    const { release, added, skipped } = result
    return (
      <Dialog
        key="result"
        title={release && added > 0 ? `${plural(added, 'page')} added to ${quoted(release.name)}` : 'Nothing was added'}
        description={`${plural(skipped, 'page was', 'pages were')} skipped.`}
        size="md"
        onClose={onClose}
        footer={
          <>
            {release && <ButtonLink href={releaseHref(slug, release.id)}>Open the release</ButtonLink>}
            <Button variant="primary" data-autofocus onClick={onClose}>
              Done
            </Button>
          </>
        }
      >
        <SkippedPages {...result} />
      </Dialog>
    )
  }

  const warning = chosen && editWarning(chosen)
  const isOne = 'ids' in selection && selection.ids.length === 1
  const pages =
    'set' in selection
      ? `the pages of ${quoted(selection.set)}`
      : isOne
        ? 'this page'
        : `these ${plural(selection.ids.length, 'page')}`
  const what =
    action === 'publish' ? `publishes the current ${isOne ? 'draft' : 'drafts'} of ${pages}` : `unpublishes ${pages}`
  return (
    <ConfirmDialog
      title="Add to release"
      description={`The release ${what} when it goes out, together with all else in it.`}
      confirmLabel="Add to release"
      pending={add.isPending}
      unavailable={!chosen && !name.trim() && 'Choose a release, or name a new one.'}
      error={add.error}
      onConfirm={() => add.mutate(chosen)}
      onClose={onClose}
    >
      <ReleaseChoice value={chosen} onChange={setChosen} />
      {!chosen && <NewReleaseName value={name} onChange={setName} />}
      {!fixed && <ActionChoice value={action} onChange={setAction} />}
      {warning && <Notice tone="warning">{warning}</Notice>}
    </ConfirmDialog>
  )
}
