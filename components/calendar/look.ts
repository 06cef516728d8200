import { EyeOff, Flag, Undo2, type LucideIcon } from 'lucide-react'
import { STATES } from '@/components/ui/state-badge'
import { TONES } from '@/components/ui/tone'
import { pastLabelOf, type CalendarEntry, type ChangeEntry } from '@/lib/planning/calendar-entry'
import { formatTime } from '@/lib/platform/time/format'

export interface Look {
  label: string
  icon: LucideIcon
  style: string
}

/** An outline with no colour, which no state has, so that a deliverable is never taken for something that will go out. */
export const DELIVERABLE: Look = {
  label: 'Plan',
  icon: Flag,
  style: 'border border-dashed border-faint bg-surface text-muted',
}

export function stateLook(state: ChangeEntry['state']): Look {
  const { label, icon, tone } = STATES[state]
  return { label, icon, style: TONES[tone] }
}

/** A slot is an exact instant, but the second at which a deployment went live would only crowd out its title. */
export function timeOf({ type, at }: ChangeEntry, zone: string): string {
  return formatTime(type === 'deployment' ? new Date(at).setUTCSeconds(0) : at, zone)
}

export function lookOf(entry: CalendarEntry): Look {
  if (entry.type === 'deliverable') return DELIVERABLE
  const label = pastLabelOf(entry)
  return label ? { label, icon: entry.undo ? Undo2 : EyeOff, style: TONES.neutral } : stateLook(entry.state)
}
