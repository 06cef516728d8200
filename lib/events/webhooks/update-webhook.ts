import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { lockMakerToken, makerColumns } from '@/lib/identity/accounts/maker-token'
import { recordEvent } from '@/lib/identity/audit/record'
import { LIMITS } from '@/lib/platform/limits'
import { listSchema, nameSchema } from '@/lib/platform/schemas'
import { addressSchema, requireMaySendTo, requireUnexpiringToken, storedEvents } from './create-webhook'
import { auditDetailsOf, lockWebhook, webhookIdSchema } from './find-webhook'
import { eventSchema, viewWebhook, webhookViewSchema, type WebhookView } from './list-webhooks'
import { requireMayRouteEvents } from './may-route-events'

const NO_FAILURES = { failingSince: null, lastError: null, restUntil: null }

export const updateWebhook = operation({
  input: webhookIdSchema.extend({
    url: addressSchema.optional().describe('What is still to be sent goes there too'),
    events: listSchema(eventSchema, LIMITS.listItems).nullish().describe('Null: every event'),
    name: nameSchema.optional(),
    enabled: z.boolean().optional().describe('While it is off, what is pending waits, and new events are not queued'),
  }),
  output: webhookViewSchema,
  http: {
    method: 'PATCH',
    path: '/webhooks/{webhookId}',
    summary: 'Change a webhook, or turn it on or off',
    description: 'events: null is every event.',
  },
  desk: 'action',
  async run(ctx, input): Promise<WebhookView> {
    const { webhookId, url, name, enabled } = input
    const events = input.events === undefined ? undefined : storedEvents(input.events)
    requireAbility(ctx, 'workspace.manage')
    if (url) requireMaySendTo(ctx, url)
    if (events || enabled) requireMayRouteEvents(ctx)

    return ctx.db.transaction(async (tx) => {
      const maker = await lockMakerToken(tx, ctx.actor)
      const before = await lockWebhook(tx, ctx, webhookId)
      const moves = url !== undefined && url !== before.url
      const starts = enabled === true && !before.enabled
      // The actor's token becomes the webhook's maker on setting its address, or on turning it on after its maker was
      // revoked.
      const takesOver = url !== undefined || (starts && before.makerTokenName !== null && before.makerTokenId === null)
      if (takesOver) requireUnexpiringToken(maker)
      const after = await tx.webhook.update({
        where: { id: before.id },
        data: {
          url,
          name,
          events,
          enabled,
          ...((moves || starts) && NO_FAILURES),
          ...(starts && { gone: false, tokenRevoked: false }),
          ...(takesOver && makerColumns(maker)),
        },
      })
      const view = await viewWebhook(tx, after)

      const changes = {
        ...(after.name !== before.name && { formerName: before.name }),
        ...(moves && { origin: view.origin }),
        ...(after.events.join() !== before.events.join() && { events: view.events }),
      }
      if (Object.keys(changes).length > 0) {
        await recordEvent(tx, ctx, { action: 'webhook.updated', details: { ...auditDetailsOf(after), ...changes } })
      }
      if (after.enabled !== before.enabled) {
        await recordEvent(tx, ctx, {
          action: starts ? 'webhook.enabled' : 'webhook.disabled',
          details: auditDetailsOf(after),
        })
      }
      return view
    })
  },
})
