import { z } from 'zod'
import { actorView, actorViewSchema, type Actor } from '@/lib/identity/access/actor'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { makerTokenSchema, makerTokenView } from '@/lib/identity/accounts/maker-token'
import { queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import { FORMATS, WEBHOOK_EVENTS, type WebhookEvent } from './events'
import { findWebhook, webhookIdSchema, type Webhook } from './find-webhook'

export const eventSchema = z
  .enum(WEBHOOK_EVENTS, 'Use the name of an event, such as "deployment.live".')
  .meta({ id: 'WebhookEvent' })

export const webhookViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    origin: z.string().describe('The scheme and host of its address. The rest may be a secret, and is never given'),
    format: z.enum(FORMATS),
    events: z.array(eventSchema).nullable().describe('Null: every event'),
    enabled: z.boolean(),
    health: z
      .enum(['ok', 'failing', 'off', 'gone', 'revoked'])
      .describe(
        'failing: its latest attempt failed. off: someone turned it off. gone: an answer of 410 did. revoked: the end of its token did',
      ),
    failingSince: isoSchema.nullable(),
    lastError: z.string().nullable().describe('Why the latest attempt failed, if it did'),
    lastDeliveredAt: isoSchema.nullable(),
    pending: z.int().describe('Events that wait for an attempt'),
    failed: z.int().describe('Events whose attempts have run out, until they are replayed or pruned'),
    createdBy: actorViewSchema,
    makerToken: makerTokenSchema.describe('The token that set its address, whose revocation turns it off'),
    createdAt: isoSchema,
  })
  .meta({ id: 'Webhook' })

export type WebhookView = z.output<typeof webhookViewSchema>

export const listWebhooks = operation({
  output: z.array(webhookViewSchema),
  http: { method: 'GET', path: '/webhooks', summary: 'List webhooks, with their health' },
  desk: 'query',
  async run(ctx): Promise<WebhookView[]> {
    requireAbility(ctx, 'workspace.manage')
    const { client } = ctx.db
    const webhooks = await client.webhook.findMany({
      where: { workspaceId: ctx.workspace.id },
      orderBy: { id: 'desc' },
    })
    const views: WebhookView[] = []
    for (const webhook of webhooks) views.push(await viewWebhook(client, webhook))
    return views
  },
})

export const getWebhook = operation({
  input: webhookIdSchema,
  output: webhookViewSchema,
  http: { method: 'GET', path: '/webhooks/{webhookId}', summary: 'Get a webhook' },
  desk: 'query',
  async run(ctx, { webhookId }): Promise<WebhookView> {
    requireAbility(ctx, 'workspace.manage')
    return viewWebhook(ctx.db.client, await findWebhook(ctx.db.client, ctx, webhookId))
  },
})

export async function viewWebhook(db: Queryable, webhook: Webhook): Promise<WebhookView> {
  const { id, name, url, format, events, enabled, failingSince, lastError } = webhook
  const count = sql`SELECT count(*)::int FROM webhook_deliveries WHERE webhook_id = ${id}::uuid`
  const counts = await queryOne<Pick<WebhookView, 'pending' | 'failed'>>(
    db,
    sql`SELECT (${count} AND due_at IS NOT NULL) AS pending, (${count} AND state = 'failed' AND NOT is_test) AS failed`,
  )
  return {
    id,
    name,
    origin: new URL(url).origin,
    format,
    events: events.length > 0 ? (events as WebhookEvent[]) : null,
    enabled,
    health: healthOf(webhook),
    failingSince: failingSince?.toISOString() ?? null,
    lastError,
    lastDeliveredAt: webhook.lastDeliveredAt?.toISOString() ?? null,
    ...counts,
    createdBy: actorView(webhook.createdBy as Actor),
    makerToken: makerTokenView(webhook),
    createdAt: webhook.createdAt.toISOString(),
  }
}

function healthOf({ enabled, gone, tokenRevoked, failingSince }: Webhook): WebhookView['health'] {
  if (enabled) return failingSince ? 'failing' : 'ok'
  return gone ? 'gone' : tokenRevoked ? 'revoked' : 'off'
}
