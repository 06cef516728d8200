import {
  Archive,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleSlash,
  CircleX,
  Clock,
  Eye,
  Hammer,
  Hourglass,
  Pause,
  PencilRuler,
  UserCheck,
  type LucideIcon,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from './badge'
import type { Tone } from './tone'

/** The word, icon and colour of every schedule or release state, document status and deployment status, on every screen. */
export const STATES = {
  planning: { label: 'Planning', icon: PencilRuler, tone: 'neutral' },
  armed: { label: 'Scheduled', icon: Clock, tone: 'accent' },
  needs_reconfirm: { label: 'Needs re-confirmation', icon: CirclePause, tone: 'warning' },
  needs_approval: { label: 'Needs approval', icon: UserCheck, tone: 'warning' },
  paused: { label: 'Paused', icon: Pause, tone: 'warning' },
  overdue: { label: 'Overdue', icon: CircleAlert, tone: 'danger' },

  draft: { label: 'Draft', icon: CircleDashed, tone: 'neutral' },
  in_review: { label: 'In review', icon: Eye, tone: 'neutral' },
  approved: { label: 'Approved', icon: CircleCheck, tone: 'neutral' },
  published: { label: 'Live', icon: CircleDot, tone: 'success' },
  archived: { label: 'Archived', icon: Archive, tone: 'neutral' },

  queued: { label: 'Queued', icon: Hourglass, tone: 'neutral' },
  building: { label: 'Building', icon: Hammer, tone: 'accent' },
  waiting: { label: 'Waiting', icon: Clock, tone: 'accent' },
  live: { label: 'Live', icon: CircleDot, tone: 'success' },
  failed: { label: 'Failed', icon: CircleX, tone: 'danger' },
  superseded: { label: 'Superseded', icon: CircleSlash, tone: 'neutral' },
} as const satisfies Record<string, { label: string; icon: LucideIcon; tone: Tone }>

export type State = keyof typeof STATES

export function StateBadge({ state }: { state: State }): ReactNode {
  const { label, icon, tone } = STATES[state]
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  )
}
