import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import { createLoader } from 'nuqs/server'
import { cache, type ReactNode } from 'react'
import { preload, type ScreenProps } from '@/app/desk'
import { ITEM_FILTERS, itemsInput } from '@/components/releases/filters'
import { ReleaseScreen } from '@/components/releases/release-screen'

const loadFilters = createLoader(ITEM_FILTERS)

const preloadSummary = cache((ws: string, releaseId: string) => preload(ws, 'getReleaseSummary', { releaseId }))

export async function generateMetadata({ params }: ScreenProps<'id'>): Promise<Metadata> {
  const { ws, id } = await params
  return { title: (await preloadSummary(ws, id))?.data.name }
}

/** Readiness takes time for each item, so the browser asks for it afterwards, and for a list that is filtered by it. */
export default async function ReleasePage({ params, searchParams }: ScreenProps<'id'>): Promise<ReactNode> {
  const { ws, id } = await params
  const filters = await loadFilters(searchParams)
  const [first, firstItems] = await Promise.all([
    preloadSummary(ws, id),
    filters.only ? undefined : preload(ws, 'listReleaseItems', itemsInput(id, filters)),
  ])
  if (!first) notFound()
  return <ReleaseScreen key={id} first={first} firstItems={firstItems} />
}
