import { Plus } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import { useState, type ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { PagedList } from '@/components/list/paged-list'
import { useListKeys } from '@/components/list/use-list-keys'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { STATES } from '@/components/ui/state-badge'
import { Tabs } from '@/components/ui/tabs'
import type { Preloaded } from '@/lib/api/desk'
import type { ItemView } from '@/lib/publishing/releases/item-view'
import { ITEM_FILTERS, itemsInput } from './filters'
import { ItemDialog, type ItemDialogName } from './item-dialogs'
import { ItemRow } from './item-row'
import { ReleaseIcon } from './release-badge'
import { checkInterval, type CheckedRelease } from './use-release'

interface ItemListProps {
  release: CheckedRelease
  first?: Preloaded<'listReleaseItems'>
  onAdd: () => void
}

export function ItemList({ release, first, onAdd }: ItemListProps): ReactNode {
  const { id, itemCount, readiness, actions } = release
  const [filters, setFilters] = useQueryStates(ITEM_FILTERS)
  const only = actions.edit ? filters.only : null
  const query = useDeskQuery('listReleaseItems', itemsInput(id, { ...filters, only }), {
    first,
    refetchInterval: ({ state }) => state.fetchStatus === 'idle' && checkInterval(only ? itemCount : 0),
  })
  const [opened, setOpened] = useState<{ name: ItemDialogName; item: ItemView } | null>(null)
  useListKeys()

  const tabs = [
    { value: 'all', label: 'Pages', count: itemCount },
    { value: 'not_ready', label: 'Not ready', count: readiness?.notReady },
    { value: 'warned', label: 'Warnings', count: readiness?.warned },
  ].filter(({ value, count }) => value === 'all' || value === only || count)
  const add = actions.edit && (
    <Button variant={itemCount > 0 ? 'ghost' : 'secondary'} size={itemCount > 0 ? 'sm' : 'md'} onClick={onAdd}>
      <Plus />
      {actions.edit.unavailable ? 'Write in this release' : itemCount > 0 ? 'Add pages' : 'Find pages'}
    </Button>
  )
  const empty = only ? (
    <EmptyState
      icon={STATES.approved.icon}
      title={only === 'warned' ? 'No page has a warning' : 'Every page is ready'}
    />
  ) : (
    <EmptyState icon={ReleaseIcon} title={actions.edit ? 'No pages yet' : 'No pages'} action={add}>
      {actions.edit &&
        'Add drafts and takedowns, or edit a live page in this release. A selection or a set can be added from Documents.'}
    </EmptyState>
  )

  return (
    <Tabs
      label="Pages in the release"
      tabs={tabs}
      value={only ?? 'all'}
      onChange={(tab) => void setFilters({ only: ITEM_FILTERS.only.parse(tab), cursor: null })}
      aside={itemCount > 0 && add}
      className="pr-1.5 pl-4 md:pr-3.5 md:pl-6"
    >
      <PagedList
        query={query}
        noun="page"
        cursor={filters.cursor}
        onCursor={(cursor) => void setFilters({ cursor }, { scroll: true })}
        empty={empty}
      >
        {(items) => (
          <ul
            aria-label="Pages"
            aria-busy={query.isPlaceholderData}
            className="transition-opacity aria-busy:opacity-60"
          >
            {items.map((item) => (
              <ItemRow
                key={item.documentId}
                release={release}
                item={item}
                onOpen={(name) => setOpened({ name, item })}
              />
            ))}
          </ul>
        )}
      </PagedList>
      {opened && (
        <ItemDialog
          name={opened.name}
          release={release}
          item={query.data?.items.find(({ documentId }) => documentId === opened.item.documentId) ?? opened.item}
          onClose={() => setOpened(null)}
        />
      )}
    </Tabs>
  )
}
