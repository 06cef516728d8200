'use client'

import { Plus } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useDebounced } from '@/components/list/filters'
import { PagedList } from '@/components/list/paged-list'
import { TimesIn } from '@/components/list/times-in'
import { useListKeys } from '@/components/list/use-list-keys'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { SearchInput } from '@/components/ui/input'
import { PageHeader, Toolbar } from '@/components/ui/page-layout'
import { Tabs } from '@/components/ui/tabs'
import type { Preloaded } from '@/lib/api/desk'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { LIMITS } from '@/lib/platform/limits'
import { LIST_FILTERS, listInput } from './filters'
import { NewReleaseDialog } from './name-dialogs'
import { ReleaseIcon } from './release-badge'
import { ReleaseTable } from './release-table'

const TABS = [
  { value: 'upcoming', label: 'Upcoming' },
  { value: 'live', label: 'Gone out' },
] as const

export function ReleaseList({ first }: { first?: Preloaded<'browseReleases'> }): ReactNode {
  const mayStart = mayPublishAnywhere(useDesk())
  const [filters, setFilters] = useQueryStates(LIST_FILTERS)
  const query = useDeskQuery('browseReleases', listInput({ ...filters, q: useDebounced(filters.q) }), { first })
  const isPast = filters.show === 'live'
  useListKeys()

  const newRelease = (
    <Button
      variant="primary"
      unavailable={!mayStart && 'Only someone who may publish can start a release.'}
      onClick={() => void setFilters({ new: true })}
    >
      <Plus />
      New release
    </Button>
  )
  return (
    <>
      <PageHeader title="Releases" actions={newRelease} />
      <Tabs
        label="Releases"
        tabs={TABS}
        value={filters.show}
        onChange={(show) => void setFilters({ show, cursor: null })}
        className="px-4 md:px-6"
      >
        <Toolbar className="justify-between">
          <SearchInput
            aria-label="Search releases"
            aria-keyshortcuts="/"
            placeholder="Search releases"
            maxLength={LIMITS.searchLength}
            value={filters.q}
            onChange={(event) => void setFilters({ q: event.target.value, cursor: null })}
            className="w-full sm:w-64"
          />
          <TimesIn />
        </Toolbar>
        <PagedList
          query={query}
          noun="release"
          cursor={filters.cursor}
          onCursor={(cursor) => void setFilters({ cursor }, { scroll: true })}
          onClearFilters={filters.q !== '' && (() => void setFilters({ q: null, cursor: null }))}
          empty={
            <EmptyState
              icon={ReleaseIcon}
              title={isPast ? 'No release has gone out yet' : 'No release is being prepared'}
            >
              {isPast
                ? 'Once a release is live it is kept here, with what it changed.'
                : 'A release is a group of changes that goes out whole or not at all, such as a launch, a sale or the next version of a manual.'}
            </EmptyState>
          }
        >
          {(releases) => <ReleaseTable releases={releases} isPast={isPast} busy={query.isPlaceholderData} />}
        </PagedList>
      </Tabs>
      {filters.new && mayStart && <NewReleaseDialog onClose={() => void setFilters({ new: null })} />}
    </>
  )
}
