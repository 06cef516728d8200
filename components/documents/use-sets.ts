import { useDeskQuery } from '@/components/data/use-desk-query'
import type { SetView } from '@/lib/editing/documents/list-sets'

/**
 * The workspace's sets. The shell passes what the server read, and later callers share it. Sets seldom change, so
 * polling is slow.
 */
export function useSets(first?: SetView[]): SetView[] {
  return (
    useDeskQuery('listSets', {}, { first: first && { input: {}, data: first }, refetchInterval: 30_000 }).data ?? []
  )
}
