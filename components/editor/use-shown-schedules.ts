import { useState } from 'react'
import type { ExpectedSchedules } from '@/lib/publishing/schedules/as-shown'
import { useEditorSession, type EditorSession } from './use-session'

export type Schedules = Pick<EditorSession, 'schedule' | 'takedown' | 'correction'>

/** The document's schedules as they were when a dialog opened, so that a change behind it is refused. */
export function useShownSchedules(): Schedules {
  const { schedule, takedown, correction } = useEditorSession()
  return useState({ schedule, takedown, correction })[0]
}

export function fingerprintsOf({ schedule, takedown, correction }: Schedules): ExpectedSchedules {
  return {
    publish: schedule?.fingerprint ?? null,
    unpublish: takedown?.fingerprint ?? null,
    correct: correction?.fingerprint ?? null,
  }
}
