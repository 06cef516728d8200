import { EyeOff, PenLine, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Badge } from '@/components/ui/badge'
import { StateBadge, type State } from '@/components/ui/state-badge'
import { capitalized } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { situationOf } from '@/lib/publishing/schedules/situation'
import { nounOf } from './wording'

type Progress = Pick<ScheduleView, 'state' | 'overdue' | 'paused' | 'waitsForBuild'>

export const KIND_ICONS = { takedown: EyeOff, correction: PenLine, undo: Undo2 }

/** Where no site is built, a change that was just approved waits only for the next sweep. */
export function useScheduleState(schedule: Progress): State {
  const { built } = useDesk()
  const situation = situationOf(schedule)
  return situation === 'unscheduled' || (situation === 'building' && !built) ? 'queued' : situation
}

export function ScheduleBadge({ schedule }: { schedule: Progress }): ReactNode {
  return <StateBadge state={useScheduleState(schedule)} />
}

/** A badge for a takedown, a correction or an undo. A publication has none. */
export function KindBadge({ schedule }: { schedule: ScheduleView }): ReactNode {
  const noun = nounOf(schedule)
  return noun !== 'publication' && <Badge icon={KIND_ICONS[noun]}>{capitalized(noun)}</Badge>
}
