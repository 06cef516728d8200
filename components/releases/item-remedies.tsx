import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { editorAddress } from '@/components/editor/stop-address'
import { Button, ButtonLink } from '@/components/ui/button'
import { lacksReview } from '@/lib/content/documents/status'
import { may } from '@/lib/identity/access/permissions'
import { quoted } from '@/lib/platform/words'
import type { ItemView, Problem } from '@/lib/publishing/releases/item-view'
import type { ItemDialogName } from './item-dialogs'
import type { CheckedRelease } from './use-release'

export interface ItemProps {
  release: CheckedRelease
  item: ItemView
  onOpen: (dialog: ItemDialogName) => void
}

/** What the viewer can do about one of an item's problems. */
export function ProblemRemedies({ code, ...props }: ItemProps & Pick<Problem, 'code'>): ReactNode {
  const { slug } = useDesk().workspace
  const { release, item, onOpen } = props
  const takeOut = <ReleaseEdit {...props} dialog="remove" label="Take it out" />
  const openPage = (
    <ButtonLink size="sm" href={editorAddress(slug, item.documentId)}>
      Open the page
    </ButtonLink>
  )
  const edit = (
    <ButtonLink size="sm" href={editorAddress(slug, item.documentId, { release: release.id })}>
      Edit in this release
    </ButtonLink>
  )

  switch (code) {
    case 'review':
      return <ReviewRemedy item={item} otherwise={takeOut} />
    case 'base_changed':
      return (
        <>
          <Button size="sm" onClick={() => onOpen('merge')}>
            Bring the change in
          </Button>
          <ReleaseEdit {...props} dialog="leaveOut" label="Leave the change out" />
        </>
      )
    case 'newer_draft':
      return <ReleaseEdit {...props} dialog="useDraft" label="Use the newer draft" />
    case 'archived':
      return (
        <>
          {openPage}
          {takeOut}
        </>
      )
    case 'correction_waits':
    case 'earlier_held':
      return openPage
    case 'no_change':
    case 'not_live':
      return takeOut
    default:
      return item.action === 'publish' ? edit : takeOut
  }
}

/** An edit of the draft that has suspended the release can be left out of it. */
export function SuspensionRemedies(props: ItemProps): ReactNode {
  const { versionId, offeredVersionId } = props.item
  return versionId !== offeredVersionId && <ReleaseEdit {...props} dialog="keep" label="Keep the scheduled version" />
}

function ReleaseEdit({
  release,
  onOpen,
  dialog,
  label,
}: ItemProps & { dialog: ItemDialogName; label: string }): ReactNode {
  return (
    <Button size="sm" unavailable={release.actions.edit?.unavailable} onClick={() => onOpen(dialog)}>
      {label}
    </Button>
  )
}

/** Moves the item's version on in review, as far as the viewer may. `otherwise` is for a version that no review would let out. */
function ReviewRemedy({ item, otherwise }: { item: ItemView; otherwise: ReactNode }): ReactNode {
  const desk = useDesk()
  const { documentId, offeredVersionId, versionNumber, status, title } = item
  const move = useAction('changeStatus', {
    success: (_, input) => `${quoted(title)} ${input.status === 'approved' ? 'approved' : 'sent for review'}`,
  })
  const collection = desk.collections.find(({ path }) => path === item.collection)
  if (!collection || !offeredVersionId || !status || !lacksReview(status, collection)) return otherwise

  const mayApprove = may(desk, 'publish', collection)
  const submits = !mayApprove && status === 'draft' && may(desk, 'changeStatus', collection)
  return (
    <Button
      size="sm"
      pending={move.isPending}
      unavailable={!mayApprove && !submits && 'Only someone who may publish can approve.'}
      onClick={() =>
        move.mutate({ documentId, expectedVersionId: offeredVersionId, status: submits ? 'in_review' : 'approved' })
      }
    >
      {submits ? 'Send for review' : `Approve version ${versionNumber}`}
    </Button>
  )
}
