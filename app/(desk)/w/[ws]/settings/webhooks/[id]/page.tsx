import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import {
  deleteWebhookAction,
  replayDeliveryAction,
  replayFailedAction,
  rotateSecretAction,
  testWebhookAction,
  updateWebhookAction,
} from '@/app/actions/webhooks'
import { openDesk, preload } from '@/app/desk'
import { ClosedSection } from '@/components/settings/settings-section'
import { Webhook } from '@/components/webhooks/webhook'
import type { WebhookActions } from '@/components/webhooks/webhook-actions'
import { mayManage } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Webhook' }

const ACTIONS: WebhookActions = {
  update: updateWebhookAction,
  remove: deleteWebhookAction,
  rotate: rotateSecretAction,
  test: testWebhookAction,
  replay: replayDeliveryAction,
  replayFailed: replayFailedAction,
}

export default async function WebhookPage({
  params,
}: {
  params: Promise<{ ws: string; id: string }>
}): Promise<ReactNode> {
  const { ws, id: webhookId } = await params
  if (!mayManage(await openDesk(ws))) return <ClosedSection />
  return <Webhook webhookId={webhookId} first={await preload(ws, 'getWebhook', { webhookId })} actions={ACTIONS} />
}
