import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { recordEvent } from '@/lib/identity/audit/record'
import { sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { auditDetailsOf, lockWebhook, webhookIdSchema, type Webhook } from './find-webhook'
import { deliveryDetailSchema, deliverySchema, findDelivery, getDelivery, type DeliveryDetail } from './list-deliveries'
import { requireMayRouteEvents } from './may-route-events'

export const replayDelivery = operation({
  input: deliverySchema,
  output: deliveryDetailSchema,
  http: {
    method: 'POST',
    path: '/webhooks/{webhookId}/deliveries/{deliveryId}/replay',
    summary: 'Send one event again, under the same id',
  },
  desk: 'action',
  async run(ctx, input): Promise<DeliveryDetail> {
    requireMayRouteEvents(ctx)
    await ctx.db.transaction(async (tx) => {
      const webhook = await lockWebhook(tx, ctx, input.webhookId)
      const { eventId, state } = await findDelivery(tx, webhook, input.deliveryId)
      if (state === 'held') {
        throw new Refusal('CONFLICT', 'This event waits for its deployment, and is sent as soon as that is live.')
      }
      await requeue(tx, ctx, webhook, sql`event_id = ${eventId}::bigint`)
    })
    return getDelivery(ctx, input)
  },
})

/** Sends again, as after an outage, every delivery that has been given up on or waits for a retry. */
export const replayFailedDeliveries = operation({
  input: webhookIdSchema,
  output: z.object({ replayed: z.int() }),
  http: {
    method: 'POST',
    path: '/webhooks/{webhookId}/replay',
    summary: 'Send again every event that has failed',
    description: 'Events that are still being retried are sent again too.',
  },
  desk: 'action',
  async run(ctx, { webhookId }): Promise<{ replayed: number }> {
    requireMayRouteEvents(ctx)
    const hasFailed = sql`NOT is_test AND (state = 'failed' OR (due_at IS NOT NULL AND attempts > 0 AND claim IS NULL))`
    return ctx.db.transaction(async (tx) => ({
      replayed: await requeue(tx, ctx, await lockWebhook(tx, ctx, webhookId), hasFailed),
    }))
  },
})

/** Makes deliveries due now, each with all its attempts afresh. */
async function requeue(tx: Queryable, ctx: Context, webhook: Webhook, which: Sql): Promise<number> {
  if (!webhook.enabled) throw new Refusal('CONFLICT', 'This webhook is off. Turn it on first.')
  const count = await tx.$executeRaw`
    UPDATE webhook_deliveries SET state = 'pending', due_at = (SELECT utc_now()), ended_at = NULL, claim = NULL, attempts = 0
    WHERE webhook_id = ${webhook.id}::uuid AND ${which}`
  if (count === 0) return 0
  await tx.webhook.update({ where: { id: webhook.id }, data: { restUntil: null } })
  await recordEvent(tx, ctx, { action: 'webhook.replayed', details: { ...auditDetailsOf(webhook), count } })
  ctx.wakeSweep?.('retry')
  return count
}
