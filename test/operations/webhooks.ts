import { expect } from 'vitest'
import { anId, type Examples } from './example'
import type { Fixture } from './fixture'

export function webhookExamples({ ids: { webhookId, deliveryId }, webhookUrl: url }: Fixture): Examples<'Webhooks'> {
  const [who, input, id] = ['Admin', { webhookId }, webhookId] as const
  const webhook = { id, origin: new URL(url).origin, format: 'standard', enabled: true, health: 'failing' }
  const secret = expect.stringMatching(/^whsec_/)
  const failed = { type: 'webhook.tested', state: 'failed', attempts: [{ status: null }] }
  const events = ['deployment.live']
  return {
    listWebhooks: { who, answer: { items: [webhook], total: 1 } },
    createWebhook: { who, input: { url, events }, status: 201, answer: { id: anId, secret, events, health: 'ok' } },
    getWebhook: { who, input, answer: webhook },
    updateWebhook: { who, input: { webhookId, events, enabled: false }, answer: { id, events, health: 'off' } },
    deleteWebhook: { who, input, answer: webhook },
    rotateWebhookSecret: { who, input, answer: { id, secret } },
    testWebhook: { who, input, answer: failed },
    replayFailedDeliveries: { who, input, answer: { replayed: 0 } },
    listDeliveries: { who, input: { webhookId, state: 'failed' }, answer: { items: [{ id: deliveryId }], total: 1 } },
    getDelivery: { who, input: { webhookId, deliveryId }, answer: { ...failed, body: expect.stringContaining(id) } },
    replayDelivery: { who, input: { webhookId, deliveryId }, answer: { id: deliveryId, state: 'pending' } },
    browseDeliveries: { who, input: { webhookId, state: 'failed' }, answer: { items: [{ id: deliveryId }] } },
  }
}
