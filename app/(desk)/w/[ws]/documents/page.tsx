import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { preload, type ScreenProps } from '@/app/desk'
import { DocumentList } from '@/components/documents/document-list'
import { FILTERS, inputOf } from '@/components/documents/filters'

export const metadata: Metadata = { title: 'Documents' }

const loadFilters = createLoader(FILTERS)

export default async function DocumentsPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  const input = inputOf(await loadFilters(searchParams))
  const [first, samples] = await Promise.all([preload(ws, 'listDocuments', input), preload(ws, 'getSamples', {})])
  return <DocumentList first={first} firstSamples={samples} />
}
