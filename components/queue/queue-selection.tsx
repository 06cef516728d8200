import { useState, type ReactNode } from 'react'
import { Outcome, OutcomeList } from '@/components/list/outcome'
import { SelectionBar } from '@/components/list/selection'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { plural } from '@/lib/platform/words'
import type { SelectionResult } from '@/lib/publishing/schedules/act-on-schedules'
import { reviewAwaited } from '@/lib/publishing/schedules/available-actions'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { CancelSelectionDialog } from './cancel-selection-dialog'
import { ConfirmSelectionDialog } from './confirm-selection-dialog'
import { RescheduleSelectionDialog } from './reschedule-selection-dialog'

const DIALOGS = {
  confirmed: ConfirmSelectionDialog,
  rescheduled: RescheduleSelectionDialog,
  cancelled: CancelSelectionDialog,
}

interface Step {
  verb: keyof typeof DIALOGS
  /** The schedules as they were when the dialog opened, so that a colleague's save behind it is skipped rather than armed unseen. */
  schedules: ScheduleView[]
  result?: SelectionResult
}

interface QueueSelectionProps {
  schedules: ScheduleView[]
  onClear: () => void
}

/** The actions on the selected rows: each is previewed, and afterwards names any row that it had to skip. */
export function QueueSelection({ schedules, onClear }: QueueSelectionProps): ReactNode {
  const [step, setStep] = useState<Step | null>(null)
  const close = (): void => setStep(null)
  const awaited = schedules.flatMap((schedule) => reviewAwaited(schedule) ?? [])
  const StepDialog = step && !step.result && DIALOGS[step.verb]

  function finish(result: SelectionResult): void {
    onClear()
    setStep(step && result.skipped.length > 0 ? { ...step, result } : null)
  }

  return (
    <>
      <SelectionBar count={schedules.length} onClear={onClear}>
        <Button
          unavailable={awaited.length === 0 && 'None of these needs confirming.'}
          onClick={() => setStep({ verb: 'confirmed', schedules })}
        >
          {awaited.length > 0 && !awaited.includes('confirm') ? 'Approve' : 'Confirm'}
        </Button>
        <Button onClick={() => setStep({ verb: 'rescheduled', schedules })}>Reschedule</Button>
        <Button onClick={() => setStep({ verb: 'cancelled', schedules })}>Cancel</Button>
      </SelectionBar>
      {StepDialog && <StepDialog schedules={step.schedules} onDone={finish} onClose={close} />}
      {step?.result && <SkippedDialog {...step} result={step.result} onClose={close} />}
    </>
  )
}

function SkippedDialog({ verb, schedules, result, onClose }: Required<Step> & { onClose: () => void }): ReactNode {
  const titles = new Map(schedules.map(({ documentId, title }) => [documentId, title]))
  return (
    <Dialog
      title={`${plural(result.skipped.length, 'schedule was', 'schedules were')} not ${verb}`}
      description={result.changed > 0 && `${plural(result.changed, 'other was', 'others were')} ${verb}.`}
      size="md"
      onClose={onClose}
      footer={
        <Button data-autofocus onClick={onClose}>
          Done
        </Button>
      }
    >
      <OutcomeList label="Skipped">
        {result.skipped.map(({ documentId, reason }, place) => (
          <Outcome key={place} title={titles.get(documentId) ?? 'Unknown document'} skipped={reason} />
        ))}
      </OutcomeList>
    </Dialog>
  )
}
