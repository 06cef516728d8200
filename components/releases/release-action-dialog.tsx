import { useState, type ReactNode } from 'react'
import type { ActionDialogProps } from '@/components/data/action-dialog'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { AS_OPENED, useDeskQuery } from '@/components/data/use-desk-query'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Pager } from '@/components/ui/pager'
import type { ActionName, InputOf } from '@/lib/api/desk'
import type { ReleaseActions } from '@/lib/publishing/releases/release-view'
import { ItemChanges } from './item-changes'
import type { CheckedRelease } from './use-release'
import { useSeenRelease } from './use-seen-release'

const ITEMS_SHOWN = 20

export interface ReleaseDialogProps {
  release: CheckedRelease
  onClose: () => void
}

type Props<Name extends ActionName> = Omit<ActionDialogProps<Name>, 'input'> & {
  release: CheckedRelease
  needs: keyof ReleaseActions
  /** Whatever the operation takes beside the release and its fingerprint. */
  input?: Omit<InputOf<Name>, 'releaseId' | 'expectedFingerprint'>
  /** The items that the action concerns, which are shown with their changes, and must have loaded before it is done. */
  lists?: Pick<InputOf<'listReleaseItems'>, 'only'> & { caption: string }
}

/** An `ActionDialog` for an operation on a release, which does it only to the release as the viewer has seen it. */
export function ReleaseActionDialog<Name extends ActionName>(props: Props<Name>): ReactNode {
  const {
    release,
    needs,
    action,
    input,
    lists,
    success,
    onSuccess = () => props.onClose(),
    pending,
    unavailable,
    children,
    ...dialog
  } = props
  const { isPending, error, mutate, reset } = useAction(action, { inlineError: true, success, onSuccess })
  const [cursor, setCursor] = useState<string | null>(null)
  const items = useDeskQuery(
    'listReleaseItems',
    { releaseId: release.id, only: lists?.only, limit: ITEMS_SHOWN, cursor: cursor ?? undefined },
    { ...AS_OPENED, enabled: lists !== undefined },
  )
  const { seen, obstacle, notice } = useSeenRelease(release, needs, () => {
    reset()
    setCursor(null)
  })
  const isLoading = lists !== undefined && (!items.isSuccess || items.isFetching)

  return (
    <ConfirmDialog
      size={lists ? 'lg' : 'sm'}
      {...dialog}
      pending={isPending || pending}
      unavailable={obstacle ?? (unavailable || (isLoading && 'The changes have not loaded yet.'))}
      error={notice ? null : error}
      onConfirm={() => mutate({ ...input, ...seen } as InputOf<Name>)}
    >
      {!isPending && !pending && notice}
      {children}
      {lists && (
        // Focus starts on the changes, so that the arrow keys scroll them and a stray Enter accepts nothing.
        <div
          role="group"
          aria-label="Changes"
          tabIndex={0}
          data-autofocus
          className="flex flex-col gap-2 outline-none [&>nav]:-mb-4 [&>nav]:px-0!"
        >
          <p className="text-muted">{lists.caption}</p>
          <QueryState query={items} skeletonRows={3}>
            {(page) => (
              <>
                <ItemChanges page={page} busy={items.isFetching} />
                {(cursor || page.nextCursor) && <Pager page={page} noun="page" cursor={cursor} onCursor={setCursor} />}
              </>
            )}
          </QueryState>
        </div>
      )}
    </ConfirmDialog>
  )
}
