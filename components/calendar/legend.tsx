import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useIsPaused } from '@/components/schedule/pause-notice'
import { useWaitsFor } from '@/components/schedule/waits-for'
import { Badge } from '@/components/ui/badge'
import { StateBadge, type State } from '@/components/ui/state-badge'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { mayPlan } from '@/lib/planning/may-plan'
import { DELIVERABLE } from './look'
import { MOVE_HINT } from './moving'

export function Legend(): ReactNode {
  const desk = useDesk()
  const publishes = mayPublishAnywhere(desk)
  const approval: State[] = useWaitsFor(...desk.collections) === 'approval' ? ['needs_approval'] : []
  const armed = useIsPaused() ? 'paused' : 'armed'
  const states: State[] = publishes ? [armed, 'needs_reconfirm', ...approval, 'overdue', 'live'] : ['live']
  return (
    <div className="flex flex-wrap items-center gap-2 px-4 py-2.5 text-xs text-faint md:px-6">
      {states.map((state) => (
        <StateBadge key={state} state={state} />
      ))}
      <p className="grow">
        <Badge icon={DELIVERABLE.icon} className={DELIVERABLE.style}>
          {DELIVERABLE.label}
        </Badge>{' '}
        publishes nothing.{!publishes && ' Coming slots are shown to those who may publish.'}
      </p>
      {(publishes || mayPlan(desk)) && <p className="max-xl:hidden">{MOVE_HINT}</p>}
    </div>
  )
}
