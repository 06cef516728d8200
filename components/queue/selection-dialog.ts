import type { ActionOptions } from '@/components/data/use-action'
import { plural } from '@/lib/platform/words'
import type { SelectionResult } from '@/lib/publishing/schedules/act-on-schedules'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'

export interface SelectionDialogProps {
  schedules: ScheduleView[]
  onDone: (result: SelectionResult) => void
  onClose: () => void
}

export function selectionActionOptions(
  verb: string,
  onDone: SelectionDialogProps['onDone'],
): Pick<ActionOptions<unknown, SelectionResult>, 'success' | 'onSuccess'> {
  return {
    success: ({ changed, skipped }) => (skipped.length > 0 ? '' : `${plural(changed, 'schedule')} ${verb}`),
    onSuccess: onDone,
  }
}
