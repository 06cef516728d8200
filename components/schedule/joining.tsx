import type { ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import type { OutputOf } from '@/lib/api/desk'
import { TITLES_NAMED, titlesOf } from './wording'

/** What is scheduled for an instant already. `slot` is absent until that is known. */
export function useSlotAt(at: string | null): { slot?: OutputOf<'listSchedules'>; isLoading: boolean } {
  const input = { publishAt: at ?? undefined, limit: TITLES_NAMED }
  const { data, isLoading } = useDeskQuery('listSchedules', input, { enabled: at !== null, placeholderData: undefined })
  return { slot: at === null ? undefined : data, isLoading }
}

/** Says so if other pages are already scheduled for the chosen time. */
export function JoinedSlotNote({ slot }: { slot?: OutputOf<'listSchedules'> }): ReactNode {
  if (!slot?.total) return null
  const titles = slot.items.map(({ title }) => title)
  return (
    <>
      This joins the slot of {titlesOf(titles, slot.total)}. From then on, moving or cancelling the slot takes them all.
    </>
  )
}
