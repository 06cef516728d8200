import { useId, useState, type ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useDebounced } from '@/components/list/filters'
import { Radio } from '@/components/ui/checkbox'
import { Field } from '@/components/ui/field'
import { Input, SearchInput } from '@/components/ui/input'
import { LIMITS } from '@/lib/platform/limits'
import { plural } from '@/lib/platform/words'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { ReleaseBadge } from './release-badge'

const SHOWN = 20
const SEARCH_FROM = 7

const ROW_STYLE = 'w-full px-3 py-2 hover:bg-hover has-checked:bg-hover [&>span]:grow'

interface ReleaseChoiceProps {
  /** Null is a new release. */
  value: ReleaseSummary | null
  onChange: (release: ReleaseSummary | null) => void
  /** The release is chosen to write in, which takes no right to change its items. */
  toWriteIn?: boolean
  offersNew?: boolean
}

/** The releases that have yet to go out, and a new one. Where there is none yet, there is nothing to choose. */
export function ReleaseChoice({ value, onChange, toWriteIn, offersNew = true }: ReleaseChoiceProps): ReactNode {
  const group = useId()
  const [search, setSearch] = useState('')
  const q = useDebounced(search).trim() || undefined
  const query = useDeskQuery('browseReleases', { state: 'pending', limit: SHOWN, q })
  const searches = search !== '' || query.isPlaceholderData

  return (
    <QueryState query={query} skeletonRows={2}>
      {({ items, total }) => {
        if (total === 0 && !searches) {
          return (
            !offersNew && (
              <p className="text-muted">There is no release to write in yet. Someone who may publish can start one.</p>
            )
          )
        }
        const releases = value && !items.some(({ id }) => id === value.id) ? [value, ...items] : items
        return (
          <>
            {(total >= SEARCH_FROM || searches) && (
              <SearchInput
                aria-label="Search releases"
                placeholder="Search releases"
                maxLength={LIMITS.searchLength}
                value={search}
                onChange={(event) => setSearch(event.target.value)}
              />
            )}
            <div
              role="radiogroup"
              aria-label="Release"
              className="max-h-64 shrink-0 divide-y overflow-y-auto rounded-lg border"
            >
              {releases.map((release) => {
                const unavailable = release.actions.edit
                  ? toWriteIn
                    ? undefined
                    : release.actions.edit.unavailable
                  : 'It is going out.'
                return (
                  <Radio
                    key={release.id}
                    name={group}
                    className={ROW_STYLE}
                    disabled={Boolean(unavailable)}
                    checked={value?.id === release.id}
                    onChange={() => onChange(release)}
                  >
                    <span className="flex items-center gap-2">
                      <span className="min-w-0 grow">
                        <bdi className="block truncate text-left font-medium">{release.name}</bdi>
                        <span className="block text-xs text-muted">
                          {unavailable ?? plural(release.itemCount, 'page')}
                        </span>
                      </span>
                      <ReleaseBadge release={release} />
                    </span>
                  </Radio>
                )
              })}
              {offersNew && (
                <Radio name={group} className={ROW_STYLE} checked={value === null} onChange={() => onChange(null)}>
                  <span className="font-medium">A new release</span>
                </Radio>
              )}
            </div>
          </>
        )
      }}
    </QueryState>
  )
}

/** What follows a `ReleaseChoice` when a new release is chosen. */
export function NewReleaseName({ value, onChange }: { value: string; onChange: (name: string) => void }): ReactNode {
  return (
    <Field label="Name of the new release">
      <Input
        data-autofocus
        dir="auto"
        maxLength={LIMITS.nameLength}
        placeholder="Spring launch"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  )
}
