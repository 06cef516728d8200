import type { UseQueryResult } from '@tanstack/react-query'
import { CirclePause } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Failure } from '@/components/data/failure'
import { QueryState } from '@/components/data/query-state'
import { useCustomAction } from '@/components/data/use-action'
import { Instant } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { actorKind } from '@/lib/identity/audit/sentences'
import { capitalized } from '@/lib/platform/words'
import type { ShareLinkView } from '@/lib/reading/preview/share-link-view'

/** The share links of one document or release. */
export interface ShareLinks {
  noun: 'document' | 'release'
  query: UseQueryResult<ShareLinkView[], Failure>
  revoke: (linkId: string) => Promise<ShareLinkView>
}

/** What a link shows, inside a sentence. */
export function sharedName({ versionNumber }: ShareLinkView): string {
  return versionNumber === null ? 'the release' : `version ${versionNumber}`
}

export function ShareLinkList({
  noun,
  query,
  onRevoked,
  ...props
}: ShareLinks & { onRevoked: (linkId: string) => void }): ReactNode {
  const [ending, setEnding] = useState<ShareLinkView | null>(null)
  const revoke = useCustomAction(props.revoke, { success: 'Link revoked', onSuccess: ({ id }) => onRevoked(id) })

  return (
    <section aria-labelledby="share-links" className="flex flex-col gap-1.5">
      <h3 id="share-links" className="font-medium">
        Links to this {noun}
      </h3>
      <QueryState query={query} skeletonRows={1}>
        {(links) =>
          links.length === 0 ? (
            <p className="text-muted">There are none. A link leaves this list when it expires.</p>
          ) : (
            <ul className="divide-y rounded-lg border">
              {links.map((link) => (
                <LinkRow key={link.id} link={link} onRevoke={() => setEnding(link)} />
              ))}
            </ul>
          )
        }
      </QueryState>
      {ending && (
        <ConfirmDialog
          title="Revoke this link?"
          description={`The link to ${sharedName(ending)} stops working at once, for everyone who has it.`}
          confirmLabel="Revoke link"
          destructive
          pending={revoke.isPending}
          onConfirm={() => revoke.mutate(ending.id, { onSettled: () => setEnding(null) })}
          onClose={() => setEnding(null)}
        />
      )}
    </section>
  )
}

function LinkRow({ link, onRevoke }: { link: ShareLinkView; onRevoke: () => void }): ReactNode {
  const { releaseId, label, createdBy, expiresAt, working } = link
  return (
    <li className="flex items-center gap-3 px-3 py-2">
      <div className="min-w-0 grow wrap-anywhere">
        <p className="font-medium">
          {capitalized(sharedName(link))}
          {label && (
            <>
              , for <bdi>{label}</bdi>
            </>
          )}
        </p>
        <p className="text-xs text-faint">
          By <bdi>{createdBy.name}</bdi>
          {actorKind(createdBy)}, until <Instant at={expiresAt} />
        </p>
        {!working && (
          <p className="mt-1 text-xs text-muted">
            <Badge tone="warning" icon={CirclePause}>
              Not working
            </Badge>{' '}
            Its maker can no longer share this {releaseId ? 'release' : 'page'}.
          </p>
        )}
      </div>
      <Button size="sm" className="shrink-0" onClick={onRevoke}>
        Revoke
      </Button>
    </li>
  )
}
