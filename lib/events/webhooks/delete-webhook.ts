import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import { auditDetailsOf, lockWebhook, webhookIdSchema } from './find-webhook'
import { viewWebhook, webhookViewSchema, type WebhookView } from './list-webhooks'

/** Deletes a webhook at once. Its deliveries, of which there may be millions, are left for the sweep to prune. */
export const deleteWebhook = operation({
  input: webhookIdSchema,
  output: webhookViewSchema,
  http: { method: 'DELETE', path: '/webhooks/{webhookId}', summary: 'Delete a webhook' },
  desk: 'action',
  async run(ctx, { webhookId }): Promise<WebhookView> {
    requireAbility(ctx, 'workspace.manage')
    return ctx.db.transaction(async (tx) => {
      const webhook = await lockWebhook(tx, ctx, webhookId)
      await tx.webhook.delete({ where: { id: webhook.id } })
      await recordEvent(tx, ctx, { action: 'webhook.deleted', details: auditDetailsOf(webhook) })
      return viewWebhook(tx, webhook)
    })
  },
})
