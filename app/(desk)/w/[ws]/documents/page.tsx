import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { assignSetAction, previewManyAction, scheduleManyAction } from '@/app/actions/bulk'
import { preload, type ScreenProps } from '@/app/desk'
import { DocumentList } from '@/components/documents/document-list'
import { FILTERS, inputOf } from '@/components/documents/filters'

export const metadata: Metadata = { title: 'Documents' }

const ACTIONS = { preview: previewManyAction, schedule: scheduleManyAction, assignSet: assignSetAction }

const loadFilters = createLoader(FILTERS)

export default async function DocumentsPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const first = await preload((await params).ws, 'documents', inputOf(await loadFilters(searchParams)))
  return <DocumentList first={first} actions={ACTIONS} />
}
