import type * as Api from './api-types.js'
import { paged, type Paged } from './paged.js'
import { route, type Send } from './transport.js'

export interface WebhooksClient {
  /** Newest first. */
  list: () => Paged<Api.Webhook>
  get: (id: string) => Promise<Api.Webhook>
  /** The secret is given this once. */
  create: (input: Api.CreateWebhookInput) => Promise<Api.WebhookWithSecret>
  update: (id: string, input: Api.UpdateWebhookInput) => Promise<Api.Webhook>
  delete: (id: string) => Promise<Api.Webhook>
  /** For a day, requests are signed with the former secret too. */
  rotateSecret: (id: string) => Promise<Api.WebhookWithSecret>
  /** A receiver that fails does not make it throw: look at the delivery's `state`. */
  test: (id: string) => Promise<Api.DeliveryWithBody>
  /** Newest first. */
  deliveries: (id: string, query?: Api.ListDeliveriesInput) => Paged<Api.Delivery>
  delivery: (id: string, deliveryId: string) => Promise<Api.DeliveryWithBody>
  replay: (id: string, deliveryId: string) => Promise<Api.DeliveryWithBody>
  /** Sends again all that has failed or waits for a retry. */
  replayFailed: (id: string) => Promise<{ replayed: number }>
}

/** `base` is the workspace's path in the API. */
export function webhooksClient(send: Send, base: string): WebhooksClient {
  const webhook = (id: string): string => base + route`/webhooks/${id}`
  const delivery = (id: string, deliveryId: string): string => webhook(id) + route`/deliveries/${deliveryId}`
  return {
    list: () => paged(send, `${base}/webhooks`),
    get: async (id) => send('GET', webhook(id)),
    create: (input) => send('POST', `${base}/webhooks`, input),
    update: async (id, input) => send('PATCH', webhook(id), input),
    delete: async (id) => send('DELETE', webhook(id)),
    rotateSecret: async (id) => send('POST', `${webhook(id)}/secret`),
    test: async (id) => send('POST', `${webhook(id)}/test`),
    deliveries: (id, query) => paged(send, `${webhook(id)}/deliveries`, query),
    delivery: async (id, deliveryId) => send('GET', delivery(id, deliveryId)),
    replay: async (id, deliveryId) => send('POST', `${delivery(id, deliveryId)}/replay`),
    replayFailed: async (id) => send('POST', `${webhook(id)}/replay`),
  }
}
