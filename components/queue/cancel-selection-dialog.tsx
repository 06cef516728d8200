import type { ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { Instant } from '@/components/time/instant'
import { plural } from '@/lib/platform/words'
import { asShown } from '@/lib/publishing/schedules/situation'
import { SelectedSchedules, selectionActionOptions, type SelectionDialogProps } from './selection-dialog'

export function CancelSelectionDialog({ schedules, onDone, onClose }: SelectionDialogProps): ReactNode {
  return (
    <ActionDialog
      title={`Cancel ${plural(schedules.length, 'schedule')}?`}
      description={`${schedules.every(({ kind }) => kind === 'publish') ? 'These pages will not go live.' : 'These pages will stay on the site, or off it, as they are now.'} Their text stays as it is.`}
      size="md"
      confirmLabel={`Cancel ${plural(schedules.length, 'schedule')}`}
      destructive
      action="cancelSelection"
      input={{ schedules: schedules.map(asShown) }}
      {...selectionActionOptions('cancelled', onDone)}
      onClose={onClose}
    >
      <SelectedSchedules schedules={schedules} detailOf={({ publishAt }) => <Instant at={publishAt} />} bare />
    </ActionDialog>
  )
}
