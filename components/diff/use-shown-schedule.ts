import { useState } from 'react'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'

interface ShownSchedule {
  shown: ScheduleView
  setShown: (schedule: ScheduleView) => void
  /** Moves on to the version that the reviewer's own merge made, as soon as the schedule has it. */
  followMerge: (merged: DocumentView) => void
}

/** Holds a schedule as a review opened with it, so that nothing changes under the reviewer unasked. */
export function useShownSchedule(latest: ScheduleView): ShownSchedule {
  const [shown, setShown] = useState(latest)
  const [awaitedId, setAwaitedId] = useState<string | null>(null)
  if (awaitedId && latest !== shown && [latest.versionId, latest.currentVersionId].includes(awaitedId)) {
    setShown(latest)
    setAwaitedId(null)
  }
  return { shown, setShown, followMerge: ({ versionId }) => setAwaitedId(versionId) }
}
