import type { ReactNode } from 'react'
import { CorrectionWarning } from '@/components/diff/correction'
import { FoldedDiff } from '@/components/diff/folded-diff'
import { Outcome } from '@/components/list/outcome'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import { listNames, nounOf } from '@/components/schedule/wording'
import { capitalized } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { asShown, comparisonOf, correctionAtRisk, takesCurrent } from '@/lib/publishing/schedules/situation'

interface SelectedScheduleProps {
  schedule: ScheduleView
  skipped?: string | null
  detail: ReactNode
  /** Leaves out the diff and the warnings, for an action that publishes nothing. */
  bare?: boolean
}

/** A schedule that a selection's action is about to change, with what would go out one press away. */
export function SelectedSchedule({ schedule, skipped, detail, bare }: SelectedScheduleProps): ReactNode {
  const { documentId, versionId, title, state, editedBy } = schedule
  const noun = nounOf(schedule)
  const comparison = state === 'armed' ? null : comparisonOf(schedule)
  const isRequest = !takesCurrent(schedule)
  return (
    <Outcome
      title={noun === 'publication' ? title : `${capitalized(noun)}: ${title}`}
      skipped={skipped}
      detail={detail}
    >
      {!skipped && !bare && (
        <div className="flex flex-col items-start gap-1 *:[[role=status]]:mt-2">
          <CorrectionWarning
            documentId={documentId}
            correction={correctionAtRisk(schedule)}
            versionId={asShown(schedule).expectedVersionId}
          />
          <OmissionsNotice omissions={schedule.omissions} />
          {comparison && (isRequest || comparison.toVersionId !== versionId) && (
            <FoldedDiff
              documentId={documentId}
              {...comparison}
              what={isRequest ? 'the changes' : `the edits by ${listNames(editedBy)}`}
            />
          )}
        </div>
      )}
    </Outcome>
  )
}
