import { useState, type ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { SelectFilter, useDebounced } from '@/components/list/filters'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Combobox } from '@/components/ui/combobox'
import { Input } from '@/components/ui/input'
import { Toolbar } from '@/components/ui/page-layout'
import type { ActorView } from '@/lib/identity/access/actor'
import { AUDIT_ACTIONS } from '@/lib/identity/audit/actions'
import { actorKind, auditWording } from '@/lib/identity/audit/sentences'
import { isDay, type Filters } from './filters'

const ACTIONS = AUDIT_ACTIONS.map((value) => ({ value, label: auditWording(value).label }))

const DOCUMENTS_OFFERED = 20
const ANY_DOCUMENT = { value: 'any', label: 'Any document' }

interface AuditToolbarProps {
  filters: Filters
  actors: ActorView[]
  /** The title of the document that the log is narrowed to, if a row names it. */
  title?: string | null
  onChange: (changes: Partial<Filters>) => void
  onClear: (() => void) | false
}

export function AuditToolbar({ filters, actors, title, onChange, onClear }: AuditToolbarProps): ReactNode {
  return (
    <Toolbar>
      <DocumentFilter value={filters.document} title={title} onChange={(document) => onChange({ document })} />
      <SelectFilter
        label="Person"
        any="Anyone"
        unknown="Someone with no events"
        value={filters.person}
        choices={actors.map((actor) => ({ value: actor.id, label: actor.name + actorKind(actor) }))}
        onChange={(person) => onChange({ person })}
      />
      <SelectFilter
        label="Action"
        any="Any action"
        value={filters.action}
        choices={ACTIONS}
        onChange={(action) => onChange({ action })}
      />
      <div className="flex gap-2 max-sm:w-full">
        <DayFilter label="From" value={filters.from} max={filters.to} onChange={(from) => onChange({ from })} />
        <DayFilter label="To" value={filters.to} min={filters.from} onChange={(to) => onChange({ to })} />
      </div>
      {onClear && (
        <Button variant="ghost" onClick={onClear}>
          Clear
        </Button>
      )}
    </Toolbar>
  )
}

interface FilterProps {
  value: string | null
  onChange: (value: string | null) => void
}

function DocumentFilter({ value, title, onChange }: FilterProps & Pick<AuditToolbarProps, 'title'>): ReactNode {
  const [search, setSearch] = useState<string | null>(null)
  const q = useDebounced(search ?? '').slice(0, 200)
  const { data } = useDeskQuery(
    'listDocuments',
    { q, limit: DOCUMENTS_OFFERED },
    { enabled: search !== null, refetchInterval: false },
  )
  const found =
    data?.items.map(({ id, title, collection, path }) => ({
      value: id,
      label: title,
      detail: `${collection}/${path}`,
    })) ?? []
  const chosen = title ?? found.find((each) => each.value === value)?.label ?? 'One document'
  return (
    <Combobox
      aria-label="Document"
      value={value ?? ANY_DOCUMENT.value}
      options={search ? found : [ANY_DOCUMENT, ...found]}
      searchLabel="Search titles and paths"
      onSearch={setSearch}
      onChange={(id) => onChange(id === ANY_DOCUMENT.value ? null : id)}
      className={cn('sm:w-56', !value && 'text-muted')}
    >
      <bdi>{value ? chosen : ANY_DOCUMENT.label}</bdi>
    </Combobox>
  )
}

interface DayFilterProps extends FilterProps {
  label: string
  min?: string | null
  max?: string | null
}

function DayFilter({ label, value, min, max, onChange }: DayFilterProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null)
  return (
    <label className="flex min-w-0 items-center gap-1.5 text-muted max-sm:grow max-sm:basis-0 sm:ml-1">
      {label}
      <Input
        type="date"
        value={typed ?? value ?? ''}
        min={min ?? undefined}
        max={max ?? '2999-12-31'}
        onChange={({ target: { value: day } }) => {
          setTyped(day)
          if (day === '' || isDay(day)) onChange(day || null)
        }}
        onBlur={() => setTyped(null)}
        className={cn('sm:w-34', !value && 'text-muted')}
      />
    </label>
  )
}
