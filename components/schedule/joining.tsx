import type { ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { TITLES_NAMED, titlesOf } from './wording'

/** How many releases and other schedules share an instant, and what the first few are called. */
interface JoinedSlot {
  total: number
  titles: string[]
}

/** What is scheduled for an instant already. `slot` is absent until that is known. */
export function useSlotAt(at: string | null): { slot?: JoinedSlot; isLoading: boolean } {
  const input = { publishAt: at ?? undefined, limit: TITLES_NAMED }
  const options = { enabled: at !== null, placeholderData: undefined }
  const releases = useDeskQuery('browseReleases', { ...input, state: 'dated' }, options)
  const pages = useDeskQuery('listSchedules', input, options)
  const isLoading = releases.isLoading || pages.isLoading
  if (at === null || !releases.data || !pages.data) return { isLoading }
  const titles = [...releases.data.items.map(({ name }) => name), ...pages.data.items.map(({ title }) => title)]
  return { slot: { total: releases.data.total + pages.data.total, titles: titles.slice(0, TITLES_NAMED) }, isLoading }
}

/** Says so if releases or other pages are already scheduled for the chosen time. */
export function JoinedSlotNote({ slot }: { slot?: JoinedSlot }): ReactNode {
  if (!slot?.total) return null
  return (
    <>
      This joins the slot of {titlesOf(slot.titles, slot.total)}. From then on, moving or cancelling the slot takes them
      all.
    </>
  )
}
