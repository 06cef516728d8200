import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { FILTERS, inputOf } from '@/components/inbox/filters'
import { ClosedInbox, Inbox } from '@/components/inbox/inbox'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Inbox' }

const loadFilters = createLoader(FILTERS)

export default async function InboxPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  if (!mayPublishAnywhere(await enterDeskPage(ws))) return <ClosedInbox />
  return <Inbox first={await preload(ws, 'listNotices', inputOf(await loadFilters(searchParams)))} />
}
