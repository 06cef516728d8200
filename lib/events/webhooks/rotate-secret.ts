import type { Context } from '@/lib/identity/access/context'
import { record } from '@/lib/identity/audit/record'
import { LIMITS } from '@/lib/platform/limits'
import type { WebhookWithSecret } from './create-webhook'
import { lockWebhook, named, type WebhookId } from './find-webhook'
import { viewWebhook } from './list-webhooks'
import { requireMayDirect } from './may-direct'
import { newSigningSecret } from './signing'

/** Requests carry both signatures for a while, so that the receiver can change over without refusing any. */
export async function rotateSecret(ctx: Context, { webhookId }: WebhookId): Promise<WebhookWithSecret> {
  requireMayDirect(ctx)
  const secret = newSigningSecret()
  return ctx.db.transaction(async (tx) => {
    const webhook = await lockWebhook(tx, ctx, webhookId)
    await tx.$executeRaw`
      UPDATE webhooks SET secret = ${secret}, former_secret = secret,
        former_secret_until = utc_now() + ${LIMITS.formerSecretHours} * interval '1 hour'
      WHERE id = ${webhook.id}::uuid`
    await record(tx, ctx, { action: 'webhook.secret_rotated', details: named(webhook) })
    return { ...(await viewWebhook(tx, webhook)), secret }
  })
}
