import { ChevronRight, Equal, EyeOff, PenLine, Plus } from 'lucide-react'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { FoldedDiff } from '@/components/diff/folded-diff'
import { useVersionPair, VersionDiff, type VersionDiffProps } from '@/components/diff/version-diff'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import type { Page } from '@/lib/platform/paging'
import type { ItemView } from '@/lib/publishing/releases/item-view'
import { suspensionOf } from './wording'

const CHANGES = {
  added: { label: 'New', icon: Plus, tone: 'success' },
  updated: { label: 'Updated', icon: PenLine, tone: 'accent' },
  removed: { label: 'Removed', icon: EyeOff, tone: 'danger' },
  none: { label: 'No change', icon: Equal, tone: 'neutral' },
} as const

/** Up to this many items, a review shows each one's changes unasked. */
const OPEN_UP_TO = 3

export function ChangeBadge({ change }: Pick<ItemView, 'change'>): ReactNode {
  const { label, ...look } = CHANGES[change]
  return <Badge {...look}>{label}</Badge>
}

/** What readers would see change, from what they have just before the release. */
export function ItemDiff({ item }: { item: ItemView }): ReactNode {
  const { documentId, versionId, offeredVersionId, previousVersionId } = item
  if (!offeredVersionId) {
    return previousVersionId ? (
      <>
        <p className="mb-3 text-muted">All of this page leaves the site.</p>
        <VersionDiff documentId={documentId} toVersionId={previousVersionId} whole />
      </>
    ) : (
      <p className="text-muted">Readers will not have this page by then, so they would see no difference.</p>
    )
  }
  const from = previousVersionId ? { fromVersionId: previousVersionId } : { whole: true }
  const pair = { documentId, ...from, toVersionId: offeredVersionId }
  return (
    <>
      <Omissions {...pair} />
      <VersionDiff {...pair} />
      {versionId && versionId !== offeredVersionId && (
        <div className="mt-2">
          <FoldedDiff
            what="the edit since it was scheduled"
            documentId={documentId}
            fromVersionId={versionId}
            toVersionId={offeredVersionId}
          />
        </div>
      )}
    </>
  )
}

function Omissions(pair: VersionDiffProps): ReactNode {
  return <OmissionsNotice omissions={useVersionPair(pair).data?.omissions} className="mb-3" />
}

/** An item's title, which opens its changes when any part of its row is pressed. */
export function ItemToggle({
  title,
  isOpen,
  ...rest
}: ComponentProps<'button'> & { title: string; isOpen: boolean }): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={isOpen}
      {...rest}
      className="flex min-w-0 cursor-pointer scroll-my-24 items-center gap-2.5 font-medium outline-none after:absolute after:inset-0 after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2"
    >
      <ChevronRight className={cn('size-4 shrink-0 text-faint transition-transform', isOpen && 'rotate-90')} />
      <bdi className="truncate">{title}</bdi>
    </button>
  )
}

/** The items that a dialog asks about, each with its changes. */
export function ItemChanges({ page: { items, total }, busy }: { page: Page<ItemView>; busy: boolean }): ReactNode {
  if (items.length === 0) return <p className="rounded-lg border p-3 text-muted">None is left.</p>
  return (
    <ul aria-busy={busy} className="divide-y rounded-lg border aria-busy:opacity-60">
      {items.map((item) => (
        <ItemChange key={item.documentId} item={item} startsOpen={total <= OPEN_UP_TO && item.action === 'publish'} />
      ))}
    </ul>
  )
}

function ItemChange({ item, startsOpen }: { item: ItemView; startsOpen: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen)
  const { title, versionNumber, change, lastError, problems } = item
  const remarks = [suspensionOf(item), lastError, ...problems.map(({ message }) => message)].filter(Boolean)
  return (
    <li>
      <div className="relative flex h-10 items-center gap-3 px-3">
        <ItemToggle title={title} isOpen={isOpen} onClick={() => setOpen(!isOpen)} />
        <span className="grow text-right text-xs whitespace-nowrap text-faint">
          {versionNumber && `Version ${versionNumber}`}
        </span>
        <ChangeBadge change={change} />
      </div>
      {remarks.length > 0 && (
        <p className="-mt-1.5 pr-3 pb-2 pl-9.5 text-xs wrap-anywhere text-muted">{remarks.join(' ')}</p>
      )}
      {isOpen && (
        <div className="px-3 pt-1 pb-3 sm:pl-9.5">
          <ItemDiff item={item} />
        </div>
      )}
    </li>
  )
}
