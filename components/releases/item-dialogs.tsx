import { useState, type ComponentType, type ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { AS_OPENED, useDeskQuery } from '@/components/data/use-desk-query'
import { VersionDiff } from '@/components/diff/version-diff'
import { MergeDialog } from '@/components/merge/merge-dialog'
import { Notice } from '@/components/ui/notice'
import { quoted } from '@/lib/platform/words'
import type { ItemView } from '@/lib/publishing/releases/item-view'
import { ReleaseActionDialog, type ReleaseDialogProps } from './release-action-dialog'
import { editWarning } from './wording'

type ItemDialogProps = ReleaseDialogProps & { item: ItemView }

const DIALOGS = {
  merge: BringInDialog,
  leaveOut: LeaveOutDialog,
  useDraft: NewerDraftDialog,
  keep: KeepDialog,
  remove: TakeOutDialog,
} satisfies Record<string, ComponentType<ItemDialogProps>>

export type ItemDialogName = keyof typeof DIALOGS

export function ItemDialog({ name, ...props }: ItemDialogProps & { name: ItemDialogName }): ReactNode {
  const Named = DIALOGS[name]
  return <Named {...props} />
}

function EditWarning({ release }: Pick<ReleaseDialogProps, 'release'>): ReactNode {
  const warning = editWarning(release)
  return warning && <Notice tone="warning">{warning}</Notice>
}

function BringInDialog({ release, item: { documentId, offeredVersionId }, onClose }: ItemDialogProps): ReactNode {
  return (
    offeredVersionId && (
      <MergeDialog documentId={documentId} versionId={offeredVersionId} release={release.id} onClose={onClose} />
    )
  )
}

function LeaveOutDialog({ release, item, onClose }: ItemDialogProps): ReactNode {
  const { documentId, title, versionNumber } = item
  const versionId = item.offeredVersionId ?? ''
  const query = useDeskQuery(
    'previewMerge',
    { documentId, release: release.id, expectedVersionId: versionId },
    { ...AS_OPENED, placeholderData: undefined },
  )
  return (
    <ReleaseActionDialog
      title="Leave the change out?"
      description={`Version ${versionNumber} of ${quoted(title)} will go out as it is, without this change to what comes before it. The audit log will say so.`}
      size="lg"
      confirmLabel="Leave the change out"
      destructive
      action="putReleaseItem"
      needs="edit"
      input={{ documentId, action: 'publish', versionId, previousVersionId: query.data?.previousVersionId }}
      unavailable={!query.isSuccess && 'The change has not loaded yet.'}
      success="The change is left out"
      release={release}
      onClose={onClose}
    >
      <QueryState query={query} skeletonRows={3}>
        {({ baseVersionId: base, previousVersionId: previous }) =>
          previous ? (
            <VersionDiff
              documentId={documentId}
              {...(base ? { fromVersionId: base } : { whole: true })}
              toVersionId={previous}
            />
          ) : (
            <Notice tone="warning">
              The version that this one was written over no longer goes out first, so whatever it took from there goes
              out with it.
            </Notice>
          )
        }
      </QueryState>
    </ReleaseActionDialog>
  )
}

function NewerDraftDialog({ release, item, onClose }: ItemDialogProps): ReactNode {
  const { documentId, title, versionNumber, offeredVersionId } = item
  // A save of the draft leaves the release's fingerprint as it is, so the dialog keeps to the draft that it showed.
  const [draftId] = useState(item.currentVersionId ?? '')
  return (
    <ReleaseActionDialog
      title="Use the newer draft?"
      description={`The release will publish the draft of ${quoted(title)} in place of version ${versionNumber}, which stays in the page’s history.`}
      size="lg"
      confirmLabel="Use the draft"
      dismissLabel={`Keep version ${versionNumber}`}
      action="putReleaseItem"
      needs="edit"
      input={{ documentId, action: 'publish', versionId: draftId }}
      success="The release has the newer draft"
      release={release}
      onClose={onClose}
    >
      <EditWarning release={release} />
      <VersionDiff documentId={documentId} fromVersionId={offeredVersionId ?? undefined} toVersionId={draftId} />
    </ReleaseActionDialog>
  )
}

function KeepDialog({ release, item, onClose }: ItemDialogProps): ReactNode {
  const { documentId, title, offeredVersionId } = item
  const versionId = item.versionId ?? undefined
  return (
    <ReleaseActionDialog
      title="Keep the scheduled version?"
      description={`The release will publish ${quoted(title)} as it was scheduled, once someone confirms it. This edit stays a draft.`}
      size="lg"
      confirmLabel="Keep the scheduled version"
      action="putReleaseItem"
      needs="edit"
      input={{ documentId, action: 'publish', versionId }}
      success="The edit stays a draft. Confirm the release to send it"
      release={release}
      onClose={onClose}
    >
      {offeredVersionId && (
        <VersionDiff documentId={documentId} fromVersionId={versionId} toVersionId={offeredVersionId} />
      )}
    </ReleaseActionDialog>
  )
}

function TakeOutDialog({
  release,
  item: { documentId, title, action, versionNumber },
  onClose,
}: ItemDialogProps): ReactNode {
  const kept = action === 'publish' ? ` Version ${versionNumber} stays in the page’s history.` : ''
  return (
    <ReleaseActionDialog
      title="Take it out of the release?"
      description={`${quoted(release.name)} will no longer ${action} ${quoted(title)}.${kept}`}
      confirmLabel="Take it out"
      destructive
      action="removeReleaseItem"
      needs="edit"
      input={{ documentId }}
      success={`${quoted(title)} taken out`}
      release={release}
      onClose={onClose}
    >
      <EditWarning release={release} />
    </ReleaseActionDialog>
  )
}
