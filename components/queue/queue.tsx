'use client'

import { CalendarClock, CircleCheck, Lock } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useDebounced } from '@/components/list/filters'
import { KeyHints } from '@/components/list/key-hints'
import { PagedList } from '@/components/list/paged-list'
import { useListKeys } from '@/components/list/use-list-keys'
import { useSelection } from '@/components/list/use-selection'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-layout'
import { Pager } from '@/components/ui/pager'
import { Tabs } from '@/components/ui/tabs'
import type { Preloaded } from '@/lib/api/desk'
import { plural } from '@/lib/platform/words'
import { keyOf } from '@/lib/publishing/schedules/situation'
import { FILTERS, inputOf, releasesInputOf, type Filters } from './filters'
import { QueueSelection } from './queue-selection'
import { QueueTable } from './queue-table'
import { QueueToolbar } from './queue-toolbar'
import { QueuedReleases } from './queued-releases'
import { RowDialog, type OpenRowDialog } from './row-dialog'

interface QueueProps {
  first?: Preloaded<'listSchedules'>
  firstReleases?: Preloaded<'listQueuedReleases'>
  firstSummary?: Preloaded<'summarizeQueue'>
}

export function Queue({ first, firstReleases, firstSummary }: QueueProps): ReactNode {
  const [filters, setFilters] = useQueryStates(FILTERS)
  const settled = { ...filters, q: useDebounced(filters.q) }
  const query = useDeskQuery('listSchedules', inputOf(settled), { first })
  const releases = useDeskQuery('listQueuedReleases', releasesInputOf(settled), { first: firstReleases })
  const summary = useDeskQuery('summarizeQueue', {}, { first: firstSummary }).data
  const schedules = query.data?.items ?? []
  const selection = useSelection(schedules.map(keyOf))
  const [opened, setOpened] = useState<OpenRowDialog | null>(null)
  useListKeys(selection.clear)

  const { tab, cursor, releases: releaseCursor, ...narrowing } = filters
  // The queue is said to be empty only once both of its lists are known to be.
  const hasNoRelease = releases.data?.total === 0 && !releases.isPlaceholderData
  const tabs = [
    { value: 'waiting', label: 'Needs a person', count: summary?.waiting },
    { value: 'all', label: 'All', count: summary?.total },
  ] as const

  function change(changes: Partial<Filters>): void {
    selection.clear()
    void setFilters({ cursor: null, releases: null, ...changes }, { scroll: 'cursor' in changes })
  }

  return (
    <>
      <PageHeader title="Queue" actions={schedules.length > 0 && <KeyHints />} />
      <Tabs
        label="Schedules"
        tabs={tabs}
        value={tab}
        onChange={(next) => change({ tab: next, state: null })}
        className="px-4 md:px-6"
      >
        <QueueToolbar filters={filters} authorizers={summary?.authorizers ?? []} onChange={change} />
        <QueueSelection
          schedules={schedules.filter((schedule) => selection.ids.has(keyOf(schedule)))}
          onClear={selection.clear}
        />
        {releases.data?.total !== 0 && !(releases.error && query.error) && (
          <QueryState query={releases} skeletonRows={1}>
            {(page) => (
              <>
                <QueuedReleases releases={page.items} busy={releases.isPlaceholderData} />
                {(releaseCursor || page.nextCursor) && (
                  <Pager
                    page={page}
                    noun="release"
                    cursor={releaseCursor}
                    onCursor={(next) => change({ releases: next })}
                  />
                )}
              </>
            )}
          </QueryState>
        )}
        {(hasNoRelease || query.data?.total !== 0) && (
          <PagedList
            query={query}
            noun="schedule"
            cursor={cursor}
            onCursor={(next) => change({ cursor: next })}
            onClearFilters={
              Object.values(narrowing).some(Boolean) &&
              (() => change({ state: null, kind: null, collection: null, authorizer: null, slot: null, q: '' }))
            }
            empty={
              <EmptyQueue
                scheduled={tab === 'waiting' ? (summary?.total ?? 0) : 0}
                onShowAll={() => change({ tab: 'all' })}
              />
            }
          >
            {(items) => (
              <QueueTable schedules={items} busy={query.isPlaceholderData} selection={selection} onOpen={setOpened} />
            )}
          </PagedList>
        )}
        {selection.extent !== 'none' && <div className="h-20 shrink-0 md:hidden" />}
      </Tabs>
      {opened && <RowDialog opened={opened} latest={schedules} onOpen={setOpened} />}
    </>
  )
}

function EmptyQueue({ scheduled, onShowAll }: { scheduled: number; onShowAll: () => void }): ReactNode {
  if (scheduled === 0) {
    return (
      <EmptyState icon={CalendarClock} title="Nothing is scheduled" action={<ToDocuments />}>
        Schedule a document and it appears here. If someone edits it afterwards, it waits here until you confirm it.
      </EmptyState>
    )
  }
  return (
    <EmptyState
      icon={CircleCheck}
      title="Nothing needs you"
      action={<Button onClick={onShowAll}>Show all schedules</Button>}
    >
      {plural(scheduled, 'change is', 'changes are')} scheduled, and none is suspended, unapproved or overdue.
    </EmptyState>
  )
}

/** Tells someone who may publish nowhere why their queue is empty. */
export function ClosedQueue(): ReactNode {
  return (
    <>
      <PageHeader title="Queue" />
      <EmptyState icon={Lock} title="The queue is for those who may publish" action={<ToDocuments />}>
        It shows what is about to go live, and you may not publish in any collection. Ask an admin if you need to.
      </EmptyState>
    </>
  )
}

function ToDocuments(): ReactNode {
  return <ButtonLink href={`/w/${useDesk().workspace.slug}/documents`}>Go to documents</ButtonLink>
}
