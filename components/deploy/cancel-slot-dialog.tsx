'use client'

import type { ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { useScheduleActions } from '@/components/schedule/schedule-actions'
import { Instant } from '@/components/time/instant'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { plural } from '@/lib/core/words'
import { WithSlot } from './with-slot'

interface CancelSlotDialogProps {
  publishAt: string
  onCancelled?: () => void
  onClose: () => void
}

export function CancelSlotDialog({ publishAt, onCancelled, onClose }: CancelSlotDialogProps): ReactNode {
  const cancel = useAction(useScheduleActions().cancelSlot, {
    inlineError: true,
    success: ({ cancelled }) => `${plural(cancelled, 'schedule')} cancelled`,
    onSuccess() {
      onCancelled?.()
      onClose()
    },
  })
  return (
    <WithSlot publishAt={publishAt} onClose={onClose}>
      {({ pageCount, removals, unarmed, fingerprint }) => (
        <ConfirmDialog
          title="Cancel this slot?"
          description={
            <>
              {whatStops(pageCount - removals, removals)} on <Instant at={publishAt} />. No text changes.
              {unarmed > 0 && ` That includes ${plural(unarmed, 'page')} waiting for a person.`}
            </>
          }
          confirmLabel={`Cancel ${plural(pageCount, 'schedule')}`}
          dismissLabel="Keep slot"
          destructive
          pending={cancel.isPending}
          error={cancel.error}
          onConfirm={() => cancel.mutate({ slot: publishAt, expectedFingerprint: fingerprint })}
          onClose={onClose}
        />
      )}
    </WithSlot>
  )
}

function whatStops(publications: number, removals: number): string {
  const up = publications > 0 && `${plural(publications, 'page')} will not go live`
  return [up, removals > 0 && `${plural(removals, 'page')} will not come down`].filter(Boolean).join(' and ')
}
