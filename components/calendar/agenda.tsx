import { CalendarDays } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Badge } from '@/components/ui/badge'
import { EmptyState } from '@/components/ui/empty-state'
import { SkeletonRows } from '@/components/ui/skeleton'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { EntryRows, MoreButton } from './entry-rows'
import { dayLabel } from './period'
import type { ViewProps } from './view-props'

/** `stale`: the days were read for another period, so their being empty says nothing yet. */
export function Agenda({ days, today, stale, onOpen, onOpenDay }: ViewProps & { stale: boolean }): ReactNode {
  const publishes = mayPublishAnywhere(useDesk())
  const busy = days.filter(({ entries }) => entries.length > 0)
  if (busy.length === 0) {
    if (stale) return <SkeletonRows />
    return (
      <EmptyState icon={CalendarDays} title="Nothing in these four weeks">
        {publishes
          ? 'Scheduled pages, deployments and planned deliverables appear here.'
          : 'Deployments and planned deliverables appear here. Coming slots are shown to those who may publish.'}
      </EmptyState>
    )
  }
  return busy.map((found) => (
    <div
      key={found.day}
      role="group"
      aria-label={dayLabel(found.day)}
      className="grid grid-cols-1 border-b px-2 py-2 md:px-4 lg:grid-cols-[13rem_minmax(0,1fr)]"
    >
      <h3 className="flex h-9 items-center gap-2 px-2 font-semibold">
        {dayLabel(found.day)}
        {found.day === today && <Badge>Today</Badge>}
      </h3>
      <div>
        <EntryRows entries={found.entries} onOpen={onOpen} />
        <MoreButton found={found} className="h-8 px-2" onClick={() => onOpenDay(found.day)} />
      </div>
    </div>
  ))
}
