import { onTestFinished } from 'vitest'
import { createWebhook, type CreateWebhookInput } from '@/lib/events/webhooks/create-webhook'
import { deliverDue } from '@/lib/events/webhooks/deliver-due'
import { listDeliveries } from '@/lib/events/webhooks/list-deliveries'
import { getWebhook } from '@/lib/events/webhooks/list-webhooks'
import type { Context } from '@/lib/identity/access/context'
import { startReceiver } from './receiver'

/** An actor's context on a server whose operator allows private addresses. */
export const allowed = (ctx: Context): Context => ({ ...ctx, settings: { ...ctx.settings, allowPrivateUrls: true } })

/** A webhook to a receiver of its own, which stops when the test ends. */
export async function openWebhook(admin: Context, input: Partial<CreateWebhookInput> = {}) {
  const ctx = allowed(admin)
  const receiver = await startReceiver()
  onTestFinished(receiver.stop)
  const { id: webhookId, secret } = await createWebhook(ctx, { url: receiver.url, ...input })

  return {
    ctx,
    receiver,
    webhookId,
    secret,
    view: () => getWebhook(ctx, { webhookId }),
    /** The webhook's deliveries, newest first. */
    log: async () => (await listDeliveries(ctx, { webhookId, limit: 500 })).items,
    types: () => receiver.requests.map(({ type }) => type).sort(),
    /** Sends what is due, to every webhook. */
    deliver: (signal = new AbortController().signal) => deliverDue(ctx, signal),

    /** Moves the webhook's times back, as if this much time had gone by. */
    pass: (ms: number) => ctx.db.client.$executeRaw`
      WITH gone AS (SELECT ${ms}::float8 * interval '1 ms' AS by),
      webhook AS (
        UPDATE webhooks SET rest_until = rest_until - by, former_secret_until = former_secret_until - by
        FROM gone WHERE id = ${webhookId}::uuid
      )
      UPDATE webhook_deliveries SET due_at = due_at - by, ended_at = ended_at - by
      FROM gone WHERE webhook_id = ${webhookId}::uuid`,
  }
}
