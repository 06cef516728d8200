import { operation } from '@/lib/identity/access/operation'
import { recordEvent } from '@/lib/identity/audit/record'
import { LIMITS } from '@/lib/platform/limits'
import { webhookWithSecretSchema, type WebhookWithSecret } from './create-webhook'
import { auditDetailsOf, lockWebhook, webhookIdSchema } from './find-webhook'
import { viewWebhook } from './list-webhooks'
import { requireMayRouteEvents } from './may-route-events'
import { newSigningSecret } from './signing'

/**
 * Replaces a webhook's secret. Requests carry both signatures for a while, so that the receiver can change over without
 * refusing any.
 */
export const rotateWebhookSecret = operation({
  input: webhookIdSchema,
  output: webhookWithSecretSchema,
  http: { method: 'POST', path: '/webhooks/{webhookId}/secret', summary: 'Replace the secret of a webhook' },
  desk: 'action',
  async run(ctx, { webhookId }): Promise<WebhookWithSecret> {
    requireMayRouteEvents(ctx)
    const secret = newSigningSecret()
    return ctx.db.transaction(async (tx) => {
      const webhook = await lockWebhook(tx, ctx, webhookId)
      await tx.$executeRaw`
        UPDATE webhooks SET secret = ${secret}, former_secret = secret,
          former_secret_until = utc_now() + ${LIMITS.formerSecretHours} * interval '1 hour'
        WHERE id = ${webhook.id}::uuid`
      await recordEvent(tx, ctx, { action: 'webhook.secret_rotated', details: auditDetailsOf(webhook) })
      return { ...(await viewWebhook(tx, webhook)), secret }
    })
  },
})
