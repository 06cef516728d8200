import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { FILTERS, inputOf, releasesInputOf } from '@/components/queue/filters'
import { ClosedQueue, Queue } from '@/components/queue/queue'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Queue' }

const loadFilters = createLoader(FILTERS)

export default async function QueuePage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  if (!mayPublishAnywhere(await enterDeskPage(ws))) return <ClosedQueue />
  const filters = await loadFilters(searchParams)
  const [first, firstReleases, firstSummary] = await Promise.all([
    preload(ws, 'listSchedules', inputOf(filters)),
    preload(ws, 'listQueuedReleases', releasesInputOf(filters)),
    preload(ws, 'summarizeQueue', {}),
  ])
  return <Queue first={first} firstReleases={firstReleases} firstSummary={firstSummary} />
}
