'use client'

import type { ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { OutcomeList } from '@/components/list/outcome'
import { Instant } from '@/components/time/instant'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { plural } from '@/lib/platform/words'
import { asShown, keyOf } from '@/lib/publishing/schedules/situation'
import { SelectedSchedule } from './selected-schedule'
import { reporting, type SelectionDialogProps } from './selection-dialog'

export function CancelSelectionDialog({ schedules, onDone, onClose }: SelectionDialogProps): ReactNode {
  const cancel = useAction('cancelSelection', reporting('cancelled', onDone))
  return (
    <ConfirmDialog
      title={`Cancel ${plural(schedules.length, 'schedule')}?`}
      description={`${schedules.every(({ kind }) => kind === 'publish') ? 'These pages will not go live.' : 'These pages will stay on the site, or off it, as they are now.'} Their text stays as it is.`}
      size="md"
      confirmLabel={`Cancel ${plural(schedules.length, 'schedule')}`}
      destructive
      pending={cancel.isPending}
      error={cancel.error}
      onConfirm={() => cancel.mutate({ schedules: schedules.map(asShown) })}
      onClose={onClose}
    >
      <OutcomeList label="Selected schedules">
        {schedules.map((schedule) => (
          <SelectedSchedule
            key={keyOf(schedule)}
            schedule={schedule}
            detail={<Instant at={schedule.publishAt} />}
            bare
          />
        ))}
      </OutcomeList>
    </ConfirmDialog>
  )
}
