import { Package, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { ScheduleBadge } from '@/components/schedule/schedule-badges'
import { Badge } from '@/components/ui/badge'
import { StateBadge } from '@/components/ui/state-badge'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'

export const ReleaseIcon = Package

type Progress = Pick<ReleaseSummary, 'state' | 'overdue' | 'paused' | 'waitsForBuild' | 'undone'>

export function ReleaseBadge({ release }: { release: Progress }): ReactNode {
  const { state, undone } = release
  if (undone) return <Badge icon={Undo2}>Undone</Badge>
  if (state === 'planning' || state === 'live') return <StateBadge state={state} />
  return <ScheduleBadge schedule={{ ...release, state }} />
}
