import { randomBytes } from 'node:crypto'
import { Webhook as Signer } from 'standardwebhooks'

export function newSigningSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`
}

/** The `webhook-id` of an event. The webhook's id keeps it apart from the events of another installation. */
export function deliveryIdOf(webhookId: string, eventId: string): string {
  return `msg_${webhookId.replaceAll('-', '')}_${eventId}`
}

/** The event id in a `webhook-id`, or undefined if that is not one of this webhook's. */
export function eventIdOf(webhookId: string, deliveryId: string): string | undefined {
  const eventId = /_(\d{1,18})$/.exec(deliveryId)?.[1]
  return eventId && deliveryIdOf(webhookId, eventId) === deliveryId ? eventId : undefined
}

/** The headers of Standard Webhooks, with a signature for each secret. */
export function signedHeaders(id: string, body: string, secrets: string[]): Record<string, string> {
  // The receiver compares the timestamp with its own clock, so this machine's clock will do in place of the database's.
  const now = new Date()
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': secrets.map((secret) => new Signer(secret).sign(id, now, body)).join(' '),
  }
}
