import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { ClosedSection } from '@/components/settings/settings-section'
import { Webhook } from '@/components/webhooks/webhook'
import { mayManage } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Webhook' }

export default async function WebhookPage({ params }: ScreenProps<'id'>): Promise<ReactNode> {
  const { ws, id: webhookId } = await params
  if (!mayManage(await enterDeskPage(ws))) return <ClosedSection />
  return <Webhook webhookId={webhookId} first={await preload(ws, 'getWebhook', { webhookId })} />
}
