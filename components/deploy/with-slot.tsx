import type { ReactNode } from 'react'
import { AS_OPENED, useDeskQuery } from '@/components/data/use-desk-query'
import { titlesOf } from '@/components/schedule/wording'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import type { SlotView } from '@/lib/publishing/schedules/get-slot'

interface WithSlotProps {
  publishAt: string
  onClose: () => void
  children: (slot: SlotView) => ReactNode
}

/** Reads all of a slot for a dialog, suspended pages too. It is not polled, so a change behind the dialog is refused. */
export function WithSlot({ publishAt, onClose, children }: WithSlotProps): ReactNode {
  const { data, error } = useDeskQuery('getSlot', { slot: publishAt }, { ...AS_OPENED, placeholderData: undefined })
  if (data) return children(data)
  const footer = <Button onClick={onClose}>Go back</Button>
  return (
    error && <Dialog title="This slot did not open" description={error.message} footer={footer} onClose={onClose} />
  )
}

export function SlotPages({ slot: { titles, pageCount } }: { slot: SlotView }): ReactNode {
  return <p className="wrap-anywhere text-muted">The slot holds {titlesOf(titles, pageCount)}.</p>
}
