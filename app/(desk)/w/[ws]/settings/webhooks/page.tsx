import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { ClosedSection } from '@/components/settings/settings-section'
import { Webhooks } from '@/components/webhooks/webhooks'
import { mayManage } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Webhooks' }

export default async function WebhooksPage({ params }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  if (!mayManage(await enterDeskPage(ws))) return <ClosedSection />
  return <Webhooks first={await preload(ws, 'listWebhooks', {})} />
}
