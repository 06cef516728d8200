import type { ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { OutcomeList } from '@/components/list/outcome'
import { Instant } from '@/components/time/instant'
import { plural } from '@/lib/platform/words'
import { asShown, keyOf } from '@/lib/publishing/schedules/situation'
import { SelectedSchedule } from './selected-schedule'
import { selectionActionOptions, type SelectionDialogProps } from './selection-dialog'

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
    </ActionDialog>
  )
}
