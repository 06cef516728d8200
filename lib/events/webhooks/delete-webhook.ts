import type { Context } from '@/lib/identity/access/context'
import { requireAbility } from '@/lib/identity/access/permissions'
import { record } from '@/lib/identity/audit/record'
import { lockWebhook, named, type WebhookId } from './find-webhook'
import { viewWebhook, type WebhookView } from './list-webhooks'

/** Nothing more is sent. Its deliveries, of which there may be millions, are left for the sweep to prune. */
export async function deleteWebhook(ctx: Context, { webhookId }: WebhookId): Promise<WebhookView> {
  requireAbility(ctx, 'workspace.manage')
  return ctx.db.transaction(async (tx) => {
    const webhook = await lockWebhook(tx, ctx, webhookId)
    await tx.webhook.delete({ where: { id: webhook.id } })
    await record(tx, ctx, { action: 'webhook.deleted', details: named(webhook) })
    return viewWebhook(tx, webhook)
  })
}
