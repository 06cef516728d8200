'use client'

import type { ReactNode } from 'react'
import type { ActionOptions } from '@/components/data/use-action'
import { CorrectionWarning } from '@/components/diff/correction'
import { FoldedDiff } from '@/components/diff/folded-diff'
import { Outcome, OutcomeList } from '@/components/list/outcome'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import { listNames, nounOf } from '@/components/schedule/wording'
import { capitalized, plural } from '@/lib/platform/words'
import type { SelectionResult } from '@/lib/publishing/schedules/act-on-schedules'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import {
  asShown,
  comparisonOf,
  correctionAtRisk,
  editsSince,
  keyOf,
  takesCurrent,
} from '@/lib/publishing/schedules/situation'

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

interface SelectedSchedulesProps {
  schedules: ScheduleView[]
  whySkipped?: (schedule: ScheduleView) => string | null
  detailOf: (schedule: ScheduleView) => ReactNode
  /** Leaves out the diffs and the warnings, for an action that publishes nothing. */
  bare?: boolean
}

/** The schedules that a selection's action is about to change, each with what would go out one press away. */
export function SelectedSchedules({ schedules, ...shown }: SelectedSchedulesProps): ReactNode {
  return (
    <OutcomeList label="Selected schedules">
      {schedules.map((schedule) => (
        <SelectedSchedule key={keyOf(schedule)} schedule={schedule} {...shown} />
      ))}
    </OutcomeList>
  )
}

type SelectedScheduleProps = Omit<SelectedSchedulesProps, 'schedules'> & { schedule: ScheduleView }

function SelectedSchedule({ schedule, whySkipped, detailOf, bare }: SelectedScheduleProps): ReactNode {
  const skipped = whySkipped?.(schedule)
  const { documentId, title, state, editedBy } = schedule
  const noun = nounOf(schedule)
  const comparison = state === 'armed' ? null : comparisonOf(schedule)
  const edits = takesCurrent(schedule) ? editsSince(schedule) : null
  return (
    <Outcome
      title={noun === 'publication' ? title : `${capitalized(noun)}: ${title}`}
      skipped={skipped}
      detail={detailOf(schedule)}
    >
      {!skipped && !bare && (
        <div className="flex flex-col items-start gap-1 *:[[role=status]]:mt-2">
          <CorrectionWarning
            documentId={documentId}
            correction={correctionAtRisk(schedule)}
            versionId={asShown(schedule).expectedVersionId}
          />
          <OmissionsNotice omissions={schedule.omissions} />
          {edits && <FoldedDiff documentId={documentId} {...edits} what={`the edits by ${listNames(editedBy)}`} />}
          {comparison && (
            <FoldedDiff
              documentId={documentId}
              {...comparison}
              what={edits ? 'what readers would see change' : 'the changes'}
            />
          )}
        </div>
      )}
    </Outcome>
  )
}
