import type { UseQueryResult } from '@tanstack/react-query'
import { SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Failure } from '@/components/data/failure'
import { QueryState } from '@/components/data/query-state'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Pager } from '@/components/ui/pager'
import { SkeletonRows } from '@/components/ui/skeleton'
import type { Page } from '@/lib/platform/paging'

interface PagedListProps<Item> {
  query: UseQueryResult<Page<Item>, Failure>
  /** What is counted, in the singular. */
  noun: string
  cursor: string | null
  onCursor: (cursor: string | null) => void
  /** Clears the filters. Pass it only while a filter is on. */
  onClearFilters?: (() => void) | false
  /** Shown when the list is empty with no filter on. */
  empty: ReactNode
  children: (items: Item[]) => ReactNode
}

/** One page of a list with its pager, or else the reason that there is none. */
export function PagedList<Item>(props: PagedListProps<Item>): ReactNode {
  const { query, noun, cursor, onCursor, onClearFilters, empty, children } = props

  function present(page: Page<Item>): ReactNode {
    if (page.items.length === 0 && query.isPlaceholderData) return <SkeletonRows />
    if (page.total === 0 && !onClearFilters) return empty
    if (page.total === 0 && onClearFilters) {
      return (
        <EmptyState
          icon={SearchX}
          title="Nothing matches"
          action={<Button onClick={onClearFilters}>Clear filters</Button>}
        >
          No {noun} fits these filters.
        </EmptyState>
      )
    }
    return (
      <>
        {page.items.length > 0 ? (
          children(page.items)
        ) : (
          <p className="p-6 text-center text-muted">None is left on this page.</p>
        )}
        <Pager page={page} noun={noun} cursor={cursor} onCursor={onCursor} />
      </>
    )
  }

  return (
    <>
      <QueryState query={query}>{present}</QueryState>
      {query.error?.code === 'VALIDATION' && (
        <Button className="mx-auto mb-16" onClick={onClearFilters || (() => onCursor(null))}>
          Show the whole list
        </Button>
      )}
    </>
  )
}
