import { setTimeout as sleep } from 'node:timers/promises'
import pLimit from 'p-limit'
import pTimeout from 'p-timeout'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import { claimBatch, findQueues, type DeliveryQueue } from './outbox'
import { sendBatch } from './send-batch'

export const POLL_EVERY_MS = 500

/**
 * The pause after a batch that failed whole, so that a receiver that is down is not sent thousands as fast as it can
 * refuse them.
 */
const AFTER_FAILURE_MS = 1_000

/** The pause after any other batch, so that a quick receiver does not take all of the server's time. */
const BETWEEN_BATCHES_MS = 15

/** Keeps the loop from spinning while a replay has the due deliveries locked, and each drain ends at once. */
const SHORTEST_POLL_MS = 20
const SKIP_AFTER_ERROR_MS = 5_000

/**
 * Sends what is due, each queue at its own pace, and keeps polling until nothing is under way. Gives the milliseconds
 * until the next delivery is due, or null if there is none. Each batch waits for `giveWay` first.
 */
export async function deliverDue(
  runtime: Runtime,
  signal: AbortSignal,
  giveWay?: () => Promise<void>,
): Promise<number | null> {
  // One connection at most, because the sweep's pool has few to spare for leases and planning.
  const sender = { runtime, signal, onDatabase: pLimit(1) }
  const drains = new Set<Promise<void>>()
  /** The queues whose drain is between two batches. While a drain only waits for a slow receiver, another may start. */
  const draining = new Set<string>()
  /** Until when, by `performance.now()`, a queue is skipped after an error of our own. */
  const skippedUntil = new Map<string, number>()

  async function drain(queue: DeliveryQueue, key: string): Promise<void> {
    while (!signal.aborted) {
      draining.add(key)
      await giveWay?.()
      if (signal.aborted) return
      const batch = await sender.onDatabase(() => claimBatch(runtime, queue)).finally(() => draining.delete(key))
      if (!batch) return
      const attempts = await sendBatch(sender, batch)
      if (draining.has(key)) return
      draining.add(key)
      if (attempts.length > 1) await sleep(attempts.every(({ error }) => error) ? AFTER_FAILURE_MS : BETWEEN_BATCHES_MS)
    }
  }

  function start(queue: DeliveryQueue): void {
    const key = keyOf(queue)
    const started = drain(queue, key)
      .catch((err: unknown) => {
        skippedUntil.set(key, performance.now() + SKIP_AFTER_ERROR_MS)
        log.error({ err, webhookId: queue.webhookId }, 'webhook queue failed')
      })
      .finally(() => drains.delete(started))
    drains.add(started)
  }

  try {
    while (!signal.aborted) {
      const wasBusy = drains.size > 0
      const found = await sender.onDatabase(() => findQueues(runtime))
      const queues = found.filter((queue) => (skippedUntil.get(keyOf(queue)) ?? 0) < performance.now())
      for (const queue of queues) if (queue.dueInMs <= 0 && !draining.has(keyOf(queue))) start(queue)
      if (drains.size === 0 && !wasBusy) return soonest(queues)
      await pTimeout(Promise.all([...drains, sleep(SHORTEST_POLL_MS)]), { milliseconds: POLL_EVERY_MS, message: false })
    }
    return null
  } finally {
    await Promise.all(drains)
  }
}

function keyOf({ webhookId, perPage }: DeliveryQueue): string {
  return `${webhookId} ${perPage}`
}

function soonest(queues: { dueInMs: number }[]): number | null {
  return queues.length > 0 ? queues.reduce((least, { dueInMs }) => Math.min(least, dueInMs), Infinity) : null
}
