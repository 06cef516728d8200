import { expect } from 'vitest'
import { createWebhook } from '@/lib/events/webhooks/create-webhook'
import { testWebhook } from '@/lib/events/webhooks/test-webhook'
import type { Example } from './api-examples'
import type { Desk } from './desk'
import { startReceiver } from './receiver'

/** The scene allows no private address, so nothing reaches it. */
const url = (await startReceiver()).url.replace('http:', 'https:')

/** A webhook whose one delivery has failed. */
export async function webhookParams({ admin }: Desk) {
  const { id: webhookId } = await createWebhook(admin, { url, events: ['workspace.created'] })
  return { webhookId, deliveryId: (await testWebhook(admin, { webhookId })).id }
}

export function webhookExamples(params: Awaited<ReturnType<typeof webhookParams>>): Record<string, Example> {
  const { webhookId: id, deliveryId } = params
  const webhook = { id, origin: new URL(url).origin, format: 'standard', enabled: true, health: 'failing' }
  const secret = expect.stringMatching(/^whsec_/)
  const failed = { type: 'webhook.tested', state: 'failed', attempts: [{ status: null }] }
  const events = ['deployment.live']
  const ONE = '/workspaces/{ws}/webhooks/{webhookId}'
  const examples: Record<string, Omit<Example, 'unentitled'>> = {
    'GET /workspaces/{ws}/webhooks': { answer: { items: [webhook], total: 1 } },
    'POST /workspaces/{ws}/webhooks': {
      body: { url, events },
      status: 201,
      answer: { id: expect.any(String), secret, events, health: 'ok' },
    },
    [`GET ${ONE}`]: { answer: webhook },
    [`PATCH ${ONE}`]: { body: { events, enabled: false }, answer: { id, events, health: 'off' } },
    [`DELETE ${ONE}`]: { answer: webhook },
    [`POST ${ONE}/secret`]: { answer: { id, secret } },
    [`POST ${ONE}/test`]: { answer: failed },
    [`POST ${ONE}/replay`]: { answer: { replayed: 0 } },
    [`GET ${ONE}/deliveries`]: { query: { state: 'failed' }, answer: { items: [{ id: deliveryId }], total: 1 } },
    [`GET ${ONE}/deliveries/{deliveryId}`]: { answer: { ...failed, body: expect.stringContaining(id) } },
    [`POST ${ONE}/deliveries/{deliveryId}/replay`]: { answer: { id: deliveryId, state: 'pending' } },
  }
  return Object.fromEntries(Object.entries(examples).map(([route, each]) => [route, { ...each, unentitled: 403 }]))
}
