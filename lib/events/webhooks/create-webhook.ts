import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { lockMakerToken, makerColumns, type MakerToken } from '@/lib/identity/accounts/maker-token'
import { recordEvent } from '@/lib/identity/audit/record'
import type { Queryable } from '@/lib/platform/db/sql'
import { outsideUrlSchema, requireHttps } from '@/lib/platform/fetch-outside'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { listSchema, nameSchema } from '@/lib/platform/schemas'
import { DEFAULT_EVENTS, formatFor, FORMATS, WEBHOOK_EVENTS, type WebhookEvent } from './events'
import { auditDetailsOf } from './find-webhook'
import { eventSchema, viewWebhook, webhookViewSchema } from './list-webhooks'
import { requireMayRouteEvents } from './may-route-events'
import { newSigningSecret } from './signing'

export const addressSchema = outsideUrlSchema.refine((url) => {
  const { username, password } = URL.parse(url) ?? {}
  return !username && !password
}, 'Take the user name and password out of the address. The receiver can check the signature, or a token in the query.')

/**
 * Checks the actor, and the address's scheme. Private addresses are refused at each connection, since a name can come
 * to resolve to one.
 */
export function requireMaySendTo(ctx: Context, url: string): void {
  requireMayRouteEvents(ctx)
  requireHttps(ctx.settings, url)
}

/**
 * Refuses a token that expires. Revoking the token that set a webhook's address turns the webhook off, and its expiry
 * would not.
 */
export function requireUnexpiringToken(maker: MakerToken | null): void {
  if (!maker?.expiresAt) return
  throw new Refusal('FORBIDDEN', 'A webhook would outlast this token, which expires. Use Settings instead.')
}

export const createWebhookSchema = z.strictObject({
  url: addressSchema,
  events: listSchema(eventSchema, LIMITS.listItems)
    .nullish()
    .describe('Null: every event. That is also the default, except in the Slack format'),
  format: z.enum(FORMATS).optional().describe('Unless given, slack for an address at Slack and otherwise standard'),
  name: nameSchema.optional().describe("Unless given, the address's host"),
})

export type CreateWebhookInput = z.output<typeof createWebhookSchema>

export const webhookWithSecretSchema = webhookViewSchema
  .extend({ secret: z.string().describe('What its requests are signed with, given this once') })
  .meta({ id: 'WebhookWithSecret' })

export type WebhookWithSecret = z.output<typeof webhookWithSecretSchema>

/** Creates a webhook, which gets the chosen events from this commit on. */
export const createWebhook = operation({
  input: createWebhookSchema,
  output: webhookWithSecretSchema,
  http: {
    method: 'POST',
    path: '/webhooks',
    summary: 'Create a webhook',
    description: 'The secret is given this once.',
    status: 201,
  },
  desk: 'action',
  async run(ctx, input): Promise<WebhookWithSecret> {
    const { url, format = formatFor(url), events = DEFAULT_EVENTS[format] } = input
    requireMaySendTo(ctx, url)
    const name = input.name ?? new URL(url).host.slice(0, LIMITS.nameLength)
    const secret = newSigningSecret()

    return ctx.db.transaction(async (tx) => {
      const maker = await lockMakerToken(tx, ctx.actor)
      requireUnexpiringToken(maker)
      await requireWithinWebhookLimit(tx, ctx)
      const created = await tx.webhook.create({
        data: {
          workspaceId: ctx.workspace.id,
          name,
          url,
          format,
          events: storedEvents(events),
          secret,
          createdBy: ctx.actor,
          ...makerColumns(maker),
        },
      })
      const view = await viewWebhook(tx, created)
      const details = { ...auditDetailsOf(created), origin: view.origin, format, events: view.events }
      await recordEvent(tx, ctx, { action: 'webhook.created', details })
      return { ...view, secret }
    })
  },
})

/** Events as they are stored: each once, in the order of `WEBHOOK_EVENTS`, and none for all. */
export function storedEvents(events: WebhookEvent[] | null): WebhookEvent[] {
  return WEBHOOK_EVENTS.filter((event) => events?.includes(event))
}

async function requireWithinWebhookLimit(tx: Queryable, { workspace }: Context): Promise<void> {
  await tx.$executeRaw`SELECT FROM workspaces WHERE id = ${workspace.id}::uuid FOR NO KEY UPDATE`
  if ((await tx.webhook.count({ where: { workspaceId: workspace.id } })) < LIMITS.webhooks) return
  throw new Refusal('TOO_LARGE', `A workspace has at most ${LIMITS.webhooks} webhooks. Delete one first.`)
}
