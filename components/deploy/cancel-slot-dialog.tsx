import type { ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { idleNote } from '@/components/schedule/wording'
import { Instant } from '@/components/time/instant'
import { plural } from '@/lib/platform/words'
import type { SlotView } from '@/lib/publishing/schedules/get-slot'
import { SlotPages, WithSlot } from './with-slot'

interface CancelSlotDialogProps {
  publishAt: string
  /** What follows a success. Default: `onClose`. */
  onCancelled?: () => void
  onClose: () => void
}

export function CancelSlotDialog({ publishAt, onCancelled, onClose }: CancelSlotDialogProps): ReactNode {
  return (
    <WithSlot publishAt={publishAt} onClose={onClose}>
      {(slot) => (
        <ActionDialog
          title="Cancel this slot?"
          description={
            <>
              {whatStops(slot)} on <Instant at={publishAt} />. No text changes.
              {slot.unarmed > 0 && ` That includes ${plural(slot.unarmed, 'page')} waiting for a person.`}{' '}
              {idleNote(slot.idle)}
            </>
          }
          confirmLabel={`Cancel ${plural(slot.pageCount, 'schedule')}`}
          dismissLabel="Keep slot"
          destructive
          action="cancelSlot"
          input={{ slot: publishAt, expectedFingerprint: slot.fingerprint }}
          success={({ cancelled }) => `${plural(cancelled, 'schedule')} cancelled`}
          onSuccess={onCancelled}
          onClose={onClose}
        >
          <SlotPages slot={slot} />
        </ActionDialog>
      )}
    </WithSlot>
  )
}

function whatStops({ pageCount, removals, idle }: SlotView): string {
  const publications = pageCount - removals - idle
  const up = publications > 0 && `${plural(publications, 'page')} will not go live`
  const down = removals > 0 && `${plural(removals, 'page')} will not be unpublished`
  return [up, down].filter(Boolean).join(' and ') || 'Nothing will be scheduled'
}
