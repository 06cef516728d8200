import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { preload, type ScreenProps } from '@/app/desk'
import { LIST_FILTERS, listInput } from '@/components/releases/filters'
import { ReleaseList } from '@/components/releases/release-list'

export const metadata: Metadata = { title: 'Releases' }

const loadFilters = createLoader(LIST_FILTERS)

export default async function ReleasesPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  return <ReleaseList first={await preload(ws, 'browseReleases', listInput(await loadFilters(searchParams)))} />
}
