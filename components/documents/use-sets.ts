import { useDeskQuery } from '@/components/data/use-desk-query'
import type { SetView } from '@/lib/editing/documents/list-sets'

/** The shell passes what the server read, and every later caller shares it. Sets change seldom, so the polling is slow. */
export function useSets(first?: SetView[]): SetView[] {
  return (
    useDeskQuery('listSets', {}, { first: first && { input: {}, data: first }, refetchInterval: 30_000 }).data ?? []
  )
}
