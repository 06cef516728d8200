import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { ifGiven, iso, queryOne, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { cutPage, pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isoSchema } from '@/lib/platform/schemas'
import { findWebhook, webhookIdSchema, type Webhook } from './find-webhook'
import { eventSchema } from './list-webhooks'
import { requireMayRouteEvents } from './may-route-events'
import { readEvents } from './read-events'
import { deliveryIdOf, eventIdOf } from './signing'
import { writeBody } from './write-body'

const stateSchema = z
  .enum(['held', 'pending', 'delivered', 'failed'])
  .describe('held: it waits for a built site to go live. failed: its attempts have run out')

const listDeliveriesSchema = pagingSchema.extend({ ...webhookIdSchema.shape, state: stateSchema.optional() })

export const deliverySchema = webhookIdSchema.extend({ deliveryId: idSchema })

const deliveryViewSchema = z
  .object({
    id: z.string().describe('The webhook-id header of each of its requests'),
    type: z.union([eventSchema, z.literal('webhook.tested')]),
    timestamp: isoSchema.describe('Of the event'),
    documentTitle: z.string().nullable(),
    state: stateSchema,
    nextAttemptAt: isoSchema.nullable().describe('Null unless it is pending, and while an attempt is under way'),
    attempts: z
      .array(
        z.object({
          at: isoSchema.describe('When it ended'),
          status: z.int().nullable().describe('Null if the receiver gave no answer'),
          error: z.string().nullable().describe('Null for a success'),
          ms: z.int(),
        }),
      )
      .describe('The latest 20, oldest first'),
  })
  .meta({ id: 'Delivery' })

export type DeliveryView = z.output<typeof deliveryViewSchema>

export const deliveryDetailSchema = deliveryViewSchema
  .extend({ body: z.string().describe('What an attempt sends') })
  .meta({ id: 'DeliveryWithBody' })

export type DeliveryDetail = z.output<typeof deliveryDetailSchema>

/** A webhook's log, newest first. The total is exact unless `countUpTo` is given. */
export const listDeliveries = operation({
  input: listDeliveriesSchema,
  output: pageSchema(deliveryViewSchema),
  http: {
    method: 'GET',
    path: '/webhooks/{webhookId}/deliveries',
    summary: 'List the deliveries of a webhook, newest first',
  },
  async run(ctx, input, countUpTo?: number): Promise<Page<DeliveryView>> {
    requireMayRouteEvents(ctx)
    const { client } = ctx.db
    const webhook = await findWebhook(client, ctx, input.webhookId)
    const window = windowOf(input, /^\d{1,18}$/)
    const inState = ifGiven(input.state, (state) => IN_STATE[state])
    const after = ifGiven(window.after, ({ id }) => sql`event_id < ${id}::bigint`)

    const found = await readRows(client, webhook, sql`${inState} AND ${after}`, window.take)
    const { rows, nextCursor } = cutPage(found, window, ({ eventId, timestamp }) => ({
      at: new Date(timestamp),
      id: eventId,
    }))
    const { total } = await queryOne<{ total: number }>(
      client,
      sql`
        SELECT count(*)::int AS total FROM (
          SELECT FROM webhook_deliveries WHERE webhook_id = ${webhook.id}::uuid AND ${inState} LIMIT ${countUpTo ?? null}::int
        ) counted`,
    )
    return { items: rows.map((row) => viewOf(webhook, row)), total, nextCursor }
  },
})

/** A webhook's log for the screen, which asks every few seconds and so does not count a long log to its end. */
export const browseDeliveries = operation({
  input: listDeliveriesSchema,
  desk: 'query',
  async run(ctx, input): Promise<Page<DeliveryView>> {
    const limit = LIMITS.deliveriesCounted
    const { total, ...page } = await listDeliveries(ctx, input, limit + 1)
    return { ...page, total: Math.min(total, limit), beyondTotal: total > limit }
  },
})

export const getDelivery = operation({
  input: deliverySchema,
  output: deliveryDetailSchema,
  http: {
    method: 'GET',
    path: '/webhooks/{webhookId}/deliveries/{deliveryId}',
    summary: 'Get a delivery, with its body',
  },
  desk: 'query',
  async run(ctx, { webhookId, deliveryId }): Promise<DeliveryDetail> {
    requireMayRouteEvents(ctx)
    const { client } = ctx.db
    const webhook = await findWebhook(client, ctx, webhookId)
    const row = await findDelivery(client, webhook, deliveryId)
    const [event] = await readEvents(client, [row.eventId])
    if (!event) throw noSuchDelivery()
    return { ...viewOf(webhook, row), body: writeBody(ctx.settings, webhook.format, event, row.more) }
  },
})

type Row = Omit<DeliveryView, 'id'> & { eventId: string; more: number }

export async function findDelivery(db: Queryable, webhook: Webhook, deliveryId: string): Promise<Row> {
  const eventId = eventIdOf(webhook.id, deliveryId)
  const [row] = eventId ? await readRows(db, webhook, sql`event_id = ${eventId}::bigint`, 1) : []
  if (!row) throw noSuchDelivery()
  return row
}

/** The condition for each state, worded as its partial index is, so that the index is used. */
const IN_STATE: Record<DeliveryView['state'], Sql> = {
  held: sql`held_for IS NOT NULL`,
  pending: sql`due_at IS NOT NULL`,
  delivered: sql`state = 'delivered'`,
  failed: sql`state = 'failed'`,
}

function readRows(db: Queryable, webhook: Webhook, where: Sql, take: number): Promise<Row[]> {
  return db.$queryRaw`
    SELECT event_id::text AS "eventId", more, action AS type, ${iso(sql`e.at`)} AS timestamp,
      document_title AS "documentTitle", state::text, log AS attempts,
      CASE WHEN claim IS NULL AND state = 'pending'
        THEN ${iso(sql`greatest(due_at, ${webhook.restUntil}::timestamp)`)} END AS "nextAttemptAt"
    FROM (
      SELECT * FROM webhook_deliveries WHERE webhook_id = ${webhook.id}::uuid AND ${where}
      ORDER BY event_id DESC LIMIT ${take}
    ) d JOIN audit_events e ON e.id = d.event_id
    ORDER BY event_id DESC`
}

function viewOf(webhook: Webhook, row: Row): DeliveryView {
  const { eventId, type, timestamp, documentTitle, state, nextAttemptAt, attempts } = row
  return { id: deliveryIdOf(webhook.id, eventId), type, timestamp, documentTitle, state, nextAttemptAt, attempts }
}

function noSuchDelivery(): Refusal {
  const kept = `The log is kept for ${LIMITS.deliveryLogDays} days.`
  return new Refusal('NOT_FOUND', `This webhook has no such delivery. Check its id. ${kept}`)
}
