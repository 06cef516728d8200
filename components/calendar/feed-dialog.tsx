import { useState, type ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { CopyField } from '@/components/ui/copy-field'
import { Dialog } from '@/components/ui/dialog'

export function FeedDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [ending, setEnding] = useState<'Replace' | 'Revoke' | null>(null)
  const back = (): void => setEnding(null)
  const query = useDeskQuery('getFeed', {})
  const create = useAction('createFeed', { onSuccess: back })
  const revoke = useAction('revokeFeed', { success: 'Address revoked', onSuccess: onClose })
  const url = create.data?.url

  const choices = query.data?.createdAt ? (
    <>
      <Button onClick={() => setEnding('Revoke')}>Revoke</Button>
      <Button onClick={() => setEnding('Replace')}>Replace</Button>
    </>
  ) : (
    <Button variant="primary" pending={create.isPending} onClick={() => create.mutate({})}>
      Create address
    </Button>
  )
  return (
    <>
      <Dialog
        title="Subscribe to this calendar"
        description="A private address shows it in your own calendar app. Whoever has the address sees all that you see here, without signing in."
        footer={url ? <Button onClick={onClose}>Done</Button> : query.data && choices}
        onClose={onClose}
      >
        {url ? (
          <>
            <CopyField once label="Calendar address" value={url} />
            <p className="text-muted">Copy it now. It is shown only this once.</p>
          </>
        ) : (
          <QueryState query={query} skeletonRows={1}>
            {({ createdAt }) =>
              createdAt && (
                <p>
                  You made an address on <Instant at={createdAt} />. It cannot be shown again, so replace it if you have
                  lost it.
                </p>
              )
            }
          </QueryState>
        )}
      </Dialog>
      {ending && (
        <ConfirmDialog
          title={`${ending} your address?`}
          description="It stops working at once, in every calendar app that uses it."
          confirmLabel={`${ending} address`}
          destructive
          pending={create.isPending || revoke.isPending}
          onConfirm={() => (ending === 'Replace' ? create : revoke).mutate({})}
          onClose={back}
        />
      )}
    </>
  )
}
