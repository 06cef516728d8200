import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { SlotMenu } from '@/components/deploy/slot-menu'
import { CollectionFilter, SearchFilter, SelectFilter } from '@/components/list/filters'
import { TimesIn } from '@/components/list/times-in'
import { Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { Toolbar } from '@/components/ui/page-layout'
import { STATES } from '@/components/ui/state-badge'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import { instantSchema } from '@/lib/platform/schemas'
import type { QueueSummary } from '@/lib/publishing/schedules/summarize-queue'
import { STATE_FILTERS, type Filters } from './filters'

const KINDS: { value: ScheduleKind; label: string }[] = [
  { value: 'publish', label: 'Publications' },
  { value: 'unpublish', label: 'Takedowns' },
  { value: 'correct', label: 'Corrections and undos' },
]

interface QueueToolbarProps {
  filters: Filters
  authorizers: QueueSummary['authorizers']
  onChange: (change: Partial<Filters>) => void
}

export function QueueToolbar({ filters, authorizers, onChange }: QueueToolbarProps): ReactNode {
  const states = STATE_FILTERS.filter((state) => filters.tab === 'all' || state !== 'armed')
  const slot = instantSchema.safeParse(filters.slot).data
  return (
    <Toolbar role="search">
      <SearchFilter label="Search the queue" value={filters.q} onChange={(q) => onChange({ q })} />
      <SelectFilter
        label="State"
        any="Any state"
        value={filters.state}
        choices={states.map((value) => ({ value, label: STATES[value].label }))}
        unknown={STATES.armed.label}
        onChange={(state) => onChange({ state })}
      />
      <SelectFilter
        label="Change"
        any="Any change"
        value={filters.kind}
        choices={KINDS}
        onChange={(kind) => onChange({ kind })}
      />
      <CollectionFilter value={filters.collection} onChange={(collection) => onChange({ collection })} />
      <SelectFilter
        label="Authorizer"
        any="Any authorizer"
        value={filters.authorizer}
        choices={authorizers.map(({ id, name }) => ({ value: id, label: name }))}
        unknown="Someone with no schedules"
        onChange={(authorizer) => onChange({ authorizer })}
      />
      {slot && (
        <span className="flex items-center gap-1">
          <Button hint="Show every slot" onClick={() => onChange({ slot: null })}>
            <Instant at={slot} />
            <X />
          </Button>
          <SlotMenu publishAt={slot} onMoved={(publishAt) => onChange({ slot: publishAt })} />
        </span>
      )}
      <TimesIn className="max-sm:basis-full sm:ml-auto" />
    </Toolbar>
  )
}
