import pLimit from 'p-limit'
import { operation } from '@/lib/identity/access/operation'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, queryOne, sql, uuids } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { auditDetailsOf, findWebhook, noSuchWebhook, webhookIdSchema } from './find-webhook'
import { deliveryDetailSchema, getDelivery, type DeliveryDetail } from './list-deliveries'
import { requireMayRouteEvents } from './may-route-events'
import { claimDeliveries } from './outbox'
import { sendBatch } from './send-batch'
import { deliveryIdOf } from './signing'

/** Sends one `webhook.tested` now, even to a webhook that is off, and gives the delivery. The test is not retried. */
export const testWebhook = operation({
  input: webhookIdSchema,
  output: deliveryDetailSchema,
  http: { method: 'POST', path: '/webhooks/{webhookId}/test', summary: 'Send a test event, and wait for the outcome' },
  desk: 'action',
  async run(ctx, { webhookId }): Promise<DeliveryDetail> {
    requireMayRouteEvents(ctx)
    if (ctx.settings.isVercelPreview) {
      throw new Refusal('CONFLICT', 'A preview deployment sends no webhooks. Test it from production.')
    }
    const { batch, deliveryId } = await ctx.db.transaction(async (tx) => {
      const webhook = await findWebhook(tx, ctx, webhookId)
      const audited = sql`SELECT ${uuids([])}, NULL::uuid, NULL::text, ${jsonb(auditDetailsOf(webhook))}`
      const { eventId } = await queryOne<{ eventId: string }>(
        tx,
        sql`
          WITH event AS (${recordEvents(ctx, 'webhook.tested', audited)} RETURNING id)
          INSERT INTO webhook_deliveries (webhook_id, event_id, state, per_page, is_test, due_at)
          SELECT ${webhook.id}::uuid, id, 'pending', FALSE, TRUE, utc_now() FROM event
          RETURNING event_id::text AS "eventId"`,
      )
      // The delivery is claimed before it commits, so that no sweep sends it first.
      const batch = await claimDeliveries(tx, ctx, webhook.id, sql`SELECT ${eventId}::bigint`)
      if (!batch) throw noSuchWebhook()
      return { batch, deliveryId: deliveryIdOf(webhook.id, eventId) }
    })
    await sendBatch({ runtime: ctx, onDatabase: pLimit(1) }, batch)
    return getDelivery(ctx, { webhookId, deliveryId })
  },
})
