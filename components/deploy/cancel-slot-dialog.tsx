import type { ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { idleNote } from '@/components/schedule/wording'
import { Instant } from '@/components/time/instant'
import { plural } from '@/lib/platform/words'
import type { SlotView } from '@/lib/publishing/schedules/get-slot'
import { ownCountOf, SlotPages, WithSlot } from './with-slot'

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
          confirmLabel={`Cancel ${contentsOf(slot)}`}
          dismissLabel="Keep slot"
          destructive
          action="cancelSlot"
          input={{ slot: publishAt, expectedFingerprint: slot.fingerprint }}
          success={`${contentsOf(slot)} cancelled`}
          onSuccess={onCancelled}
          onClose={onClose}
        >
          <SlotPages
            slot={slot}
            fate={[
              'This release loses its date, and keeps its pages:',
              'These releases lose their date, and keep their pages:',
            ]}
          />
        </ActionDialog>
      )}
    </WithSlot>
  )
}

function contentsOf(slot: SlotView): string {
  const [releases, schedules] = [slot.releases.length, ownCountOf(slot)]
  return [releases > 0 && plural(releases, 'release'), schedules > 0 && plural(schedules, 'schedule')]
    .filter(Boolean)
    .join(' and ')
}

function whatStops({ pageCount, removals, idle }: SlotView): string {
  const publications = pageCount - removals - idle
  const up = publications > 0 && `${plural(publications, 'page')} will not go live`
  const down = removals > 0 && `${plural(removals, 'page')} will not be unpublished`
  return [up, down].filter(Boolean).join(' and ') || 'Nothing will be scheduled'
}
