import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { CollectionFilter, SearchFilter, SelectFilter } from '@/components/list/filters'
import { TimesIn } from '@/components/list/times-in'
import { Toolbar } from '@/components/ui/page-layout'
import { STATES } from '@/components/ui/state-badge'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { STATUS_FILTERS, type Filters } from './filters'
import { useSets } from './use-sets'

interface DocumentToolbarProps {
  filters: Filters
  onChange: (change: Partial<Filters>) => void
}

export function DocumentToolbar({ filters, onChange }: DocumentToolbarProps): ReactNode {
  const seesSchedules = mayPublishAnywhere(useDesk())
  const sets = useSets()
  const statuses = STATUS_FILTERS.filter((status) => seesSchedules || status !== 'scheduled')
  return (
    <Toolbar role="search">
      <SearchFilter label="Search documents" value={filters.q} onChange={(q) => onChange({ q })} />
      <SelectFilter
        label="Status"
        any="Any status"
        value={filters.status}
        choices={statuses.map((value) => ({ value, label: STATES[value === 'scheduled' ? 'armed' : value].label }))}
        onChange={(status) => onChange({ status })}
      />
      <CollectionFilter value={filters.collection} onChange={(collection) => onChange({ collection })} />
      {(sets.length > 0 || filters.set) && (
        <SelectFilter
          label="Set"
          any="Any set"
          value={filters.set}
          choices={sets.map(({ name }) => ({ value: name, label: name }))}
          onChange={(set) => onChange({ set })}
        />
      )}
      {seesSchedules && <TimesIn className="ml-auto max-lg:hidden" />}
    </Toolbar>
  )
}
