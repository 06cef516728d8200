import type { LimitFunction } from 'p-limit'
import pTimeout from 'p-timeout'
import type { Runtime } from '@/lib/platform/runtime'
import { handBack, renewClaim, type Delivery, type Wave } from './outbox'
import { post, type Answer } from './post'
import { recordAnswers, type Answered } from './record-answers'
import { deliveryIdOf, signedHeaders } from './signing'
import { writeBody } from './write-body'

export const TIMEOUT_SECONDS = 15

const LONGEST_TURN_MS = 1_000

export interface Sender {
  runtime: Runtime
  /** Runs its work on the database. No connection is held while a receiver is waited for. */
  inTurn: LimitFunction
  /** The server is stopping. */
  signal?: AbortSignal
}

/** Sends a wave, and gives its answers. While a slow one is awaited, the others are recorded and its claim is renewed. */
export async function sendWave({ runtime, inTurn, signal }: Sender, wave: Wave): Promise<Answer[]> {
  const turnMs = Math.min(LONGEST_TURN_MS, (runtime.settings.leaseSeconds * 1000) / 3)
  const requests = new AbortController()
  const timeout = setTimeout(
    () => requests.abort(`No answer came within ${TIMEOUT_SECONDS} seconds.`),
    TIMEOUT_SECONDS * 1000,
  )

  const awaited = new Set(wave.deliveries)
  const answered: Answered[] = []
  const all = Promise.all(
    wave.deliveries.map(async (delivery) => {
      answered.push({ ...delivery, answer: await send(runtime, wave, delivery, requests.signal) })
      awaited.delete(delivery)
    }),
  ).finally(() => clearTimeout(timeout))

  for (let recorded = 0; recorded < wave.deliveries.length;) {
    await pTimeout(all, { milliseconds: turnMs, message: false })
    const [fresh, unanswered] = [answered.slice(recorded), [...awaited]]
    recorded += fresh.length
    if (fresh.length > 0) await inTurn(() => recordAnswers(runtime, wave, fresh))
    if (unanswered.length === 0) break
    if (signal?.aborted) {
      requests.abort('The server stopped.')
      await inTurn(() => handBack(runtime, wave, unanswered))
      break
    }
    await inTurn(() => renewClaim(runtime, wave, unanswered))
  }
  return answered.map(({ answer }) => answer)
}

function send({ settings }: Runtime, { webhook }: Wave, delivery: Delivery, signal: AbortSignal): Promise<Answer> {
  const body = writeBody(settings, webhook.format, delivery.event, delivery.more)
  const headers = signedHeaders(deliveryIdOf(webhook.id, delivery.event.id), body, webhook.secrets)
  return post(settings, webhook.url, { headers, body, signal })
}
