import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { Collections } from '@/components/settings/collections'
import { ClosedSection } from '@/components/settings/settings-section'
import { mayManage } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Collections' }

export default async function CollectionsPage({ params }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  if (!mayManage(await enterDeskPage(ws))) return <ClosedSection />
  return <Collections first={await preload(ws, 'listCollectionSizes', {})} />
}
