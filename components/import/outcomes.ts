import { CircleSlash, Equal } from 'lucide-react'
import { DELIVERABLE, stateLook, type Look } from '@/components/calendar/look'
import { STATES } from '@/components/ui/state-badge'
import { TONES } from '@/components/ui/tone'
import type { ImportResult, Outcome } from '@/lib/transfer/import/result'

/** How each outcome is shown, in the order of the tabs. `future` is the label in a preview. */
const LOOKS: Record<Outcome, Look & { future?: string }> = {
  error: { label: 'Error', icon: STATES.failed.icon, style: TONES.danger },
  published: { ...stateLook('live'), future: 'Will go live' },
  scheduled: { ...stateLook('armed'), future: 'Will be scheduled' },
  draft: { ...STATES.draft, style: TONES[STATES.draft.tone], future: 'Will be a draft' },
  planned: { ...DELIVERABLE, future: 'Will be a plan' },
  skipped: { label: 'Skipped', icon: CircleSlash, style: TONES.warning, future: 'Will be skipped' },
  unchanged: { label: 'Unchanged', icon: Equal, style: TONES.neutral, future: 'No change' },
}

export const OUTCOME_ORDER = Object.keys(LOOKS) as Outcome[]

export function lookOf(outcome: Outcome, dryRun: boolean): Look {
  const { label, future = label, icon, style } = LOOKS[outcome]
  return { label: dryRun ? future : label, icon, style }
}

/** The screens on which something of an import can be seen. */
export function screensAfter({ counts: { published, scheduled, draft, planned } }: ImportResult): string[] {
  const shown = {
    documents: published + scheduled + draft,
    queue: scheduled,
    deployments: published + scheduled,
    calendar: scheduled + planned,
  }
  return Object.entries(shown).flatMap(([path, count]) => (count > 0 ? path : []))
}
