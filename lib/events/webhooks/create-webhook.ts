import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { lockMakerToken, makerColumns } from '@/lib/identity/accounts/maker-token'
import { recordEvent } from '@/lib/identity/audit/record'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { listSchema, nameSchema } from '@/lib/platform/schemas'
import { addressSchema, requireLasting, requireMaySendTo } from './address'
import { DEFAULT_EVENTS, formatFor, FORMATS, WEBHOOK_EVENTS, type WebhookEvent } from './events'
import { named } from './find-webhook'
import { eventSchema, viewWebhook, webhookViewSchema } from './list-webhooks'
import { newSigningSecret } from './signing'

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

/** From its commit on, the address is told of the events chosen. */
export const createWebhook = operation({
  input: createWebhookSchema,
  output: webhookWithSecretSchema,
  http: { method: 'POST', path: '/webhooks', summary: 'Create a webhook', status: 201 },
  desk: 'action',
  async run(ctx, input): Promise<WebhookWithSecret> {
    const { url, format = formatFor(url), events = DEFAULT_EVENTS[format] } = input
    requireMaySendTo(ctx, url)
    const name = input.name ?? new URL(url).host.slice(0, LIMITS.nameLength)
    const secret = newSigningSecret()

    return ctx.db.transaction(async (tx) => {
      const maker = await lockMakerToken(tx, ctx.actor)
      requireLasting(maker)
      await requireRoom(tx, ctx)
      const created = await tx.webhook.create({
        data: {
          workspaceId: ctx.workspace.id,
          name,
          url,
          format,
          events: stored(events),
          secret,
          createdBy: ctx.actor,
          ...makerColumns(maker),
        },
      })
      const view = await viewWebhook(tx, created)
      const details = { ...named(created), origin: view.origin, format, events: view.events }
      await recordEvent(tx, ctx, { action: 'webhook.created', details })
      return { ...view, secret }
    })
  },
})

/** Each once, in the order of the closed list. */
export function stored(events: WebhookEvent[] | null): WebhookEvent[] {
  return WEBHOOK_EVENTS.filter((event) => events?.includes(event))
}

async function requireRoom(tx: Queryable, { workspace }: Context): Promise<void> {
  await tx.$executeRaw`SELECT FROM workspaces WHERE id = ${workspace.id}::uuid FOR NO KEY UPDATE`
  if ((await tx.webhook.count({ where: { workspaceId: workspace.id } })) < LIMITS.webhooks) return
  throw new Refusal('TOO_LARGE', `A workspace has at most ${LIMITS.webhooks} webhooks. Delete one first.`)
}
