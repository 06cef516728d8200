import type { LimitFunction } from 'p-limit'
import pTimeout from 'p-timeout'
import type { Runtime } from '@/lib/platform/runtime'
import { releaseClaim, renewClaim, type Batch, type Delivery } from './outbox'
import { recordAttempts, type Attempted } from './record-attempts'
import { sendRequest, type Attempt } from './send-request'
import { deliveryIdOf, signedHeaders } from './signing'
import { writeBody } from './write-body'

export const TIMEOUT_SECONDS = 15

const RECORD_EVERY_MS = 1_000

interface Sender {
  runtime: Runtime
  /** Runs database work one piece at a time. No connection is held while a receiver is waited for. */
  onDatabase: LimitFunction
  /** Aborted when the server is stopping. */
  signal?: AbortSignal
}

/**
 * Sends a batch, and gives its attempts. While a slow receiver is awaited, finished attempts are recorded and the claim
 * is renewed.
 */
export async function sendBatch({ runtime, onDatabase, signal }: Sender, batch: Batch): Promise<Attempt[]> {
  const waitMs = Math.min(RECORD_EVERY_MS, (runtime.settings.leaseSeconds * 1000) / 3)
  const requests = new AbortController()
  const timeout = setTimeout(
    () => requests.abort(`No answer came within ${TIMEOUT_SECONDS} seconds.`),
    TIMEOUT_SECONDS * 1000,
  )

  const awaited = new Set(batch.deliveries)
  const attempted: Attempted[] = []
  const all = Promise.all(
    batch.deliveries.map(async (delivery) => {
      attempted.push({ ...delivery, attempt: await send(runtime, batch, delivery, requests.signal) })
      awaited.delete(delivery)
    }),
  ).finally(() => clearTimeout(timeout))

  for (let recorded = 0; recorded < batch.deliveries.length;) {
    await pTimeout(all, { milliseconds: waitMs, message: false })
    const [fresh, unanswered] = [attempted.slice(recorded), [...awaited]]
    recorded += fresh.length
    if (fresh.length > 0) await onDatabase(() => recordAttempts(runtime, batch, fresh))
    if (unanswered.length === 0) break
    if (signal?.aborted) {
      requests.abort('The server stopped.')
      await onDatabase(() => releaseClaim(runtime, batch, unanswered))
      break
    }
    await onDatabase(() => renewClaim(runtime, batch, unanswered))
  }
  return attempted.map(({ attempt }) => attempt)
}

function send({ settings }: Runtime, { webhook }: Batch, delivery: Delivery, signal: AbortSignal): Promise<Attempt> {
  const body = writeBody(settings, webhook.format, delivery.event, delivery.more)
  const headers = signedHeaders(deliveryIdOf(webhook.id, delivery.event.id), body, webhook.secrets)
  return sendRequest(settings, webhook.url, { headers, body, signal })
}
