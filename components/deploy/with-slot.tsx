import type { ReactNode } from 'react'
import { AS_OPENED, useDeskQuery } from '@/components/data/use-desk-query'
import { titlesOf } from '@/components/schedule/wording'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import type { SlotView } from '@/lib/publishing/schedules/get-slot'
import { SlotReleases } from './slot-releases'

interface WithSlotProps {
  publishAt: string
  /** One release's id, or `pages` for those that are in no release. Default: all of the slot. */
  only?: string
  onClose: () => void
  children: (slot: SlotView) => ReactNode
}

/** Reads all of a slot for a dialog, suspended pages too. It is not polled, so a change behind the dialog is refused. */
export function WithSlot({ publishAt, only, onClose, children }: WithSlotProps): ReactNode {
  const { data, error } = useDeskQuery(
    'getSlot',
    { slot: publishAt, only },
    { ...AS_OPENED, placeholderData: undefined },
  )
  if (data) return children(data)
  const footer = <Button onClick={onClose}>Go back</Button>
  return (
    error && <Dialog title="This slot did not open" description={error.message} footer={footer} onClose={onClose} />
  )
}

/** How many of a slot's pages are in no release. */
export function ownCountOf({ pageCount, releases }: SlotView): number {
  return releases.reduce((rest, release) => rest - release.pageCount, pageCount)
}

/** What a slot holds. `fate` says what becomes of one of its releases, and of several. */
export function SlotPages({ slot, fate }: { slot: SlotView; fate: [string, string] }): ReactNode {
  const { titles, releases } = slot
  const pages = titlesOf(titles, ownCountOf(slot))
  return (
    <>
      {releases.length > 0 && (
        <div className="flex flex-col gap-1.5">
          <p className="text-muted">{fate[releases.length === 1 ? 0 : 1]}</p>
          <SlotReleases releases={releases} />
        </div>
      )}
      {titles.length > 0 && (
        <p className="wrap-anywhere text-muted">
          The slot {releases.length > 0 && 'also '}holds {pages}.
        </p>
      )}
    </>
  )
}
