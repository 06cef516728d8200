import type { Action } from '@/components/data/failure'
import type { ActionOptions } from '@/components/data/use-action'
import type { ChosenTime } from '@/components/schedule/time-dialog'
import { plural } from '@/lib/platform/words'
import type { SelectionResult } from '@/lib/publishing/schedules/act-on-schedules'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import type { Shown } from '@/lib/publishing/schedules/situation'

export interface SelectionDialogProps {
  schedules: ScheduleView[]
  actions: SelectionActions
  onDone: (result: SelectionResult) => void
  onClose: () => void
}

export function reporting<Input>(
  verb: string,
  onDone: SelectionDialogProps['onDone'],
): ActionOptions<Input, SelectionResult> {
  return {
    inlineError: true,
    success: ({ changed, skipped }) => (skipped.length > 0 ? '' : `${plural(changed, 'schedule')} ${verb}`),
    onSuccess: onDone,
  }
}

export interface SelectionActions {
  confirmSelection: Action<{ schedules: Shown[] }, SelectionResult>
  rescheduleSelection: Action<{ schedules: Shown[] } & ChosenTime, SelectionResult>
  cancelSelection: Action<{ schedules: Shown[] }, SelectionResult>
}
