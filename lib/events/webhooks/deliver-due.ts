import { setTimeout as sleep } from 'node:timers/promises'
import pLimit from 'p-limit'
import pTimeout from 'p-timeout'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import { claimWave, findQueues, type Queue } from './outbox'
import { sendWave } from './send-wave'

export const LOOK_EVERY_MS = 500

/** A receiver that is down is not sent a cohort's thousands as fast as it can refuse them. */
const AFTER_FAILURE_MS = 1_000

/** Nor does a quick one get all of the server's time. */
const BETWEEN_WAVES_MS = 15

/** What is due may be locked by a replay, and a drain then ends at once with nothing done. */
const SHORTEST_LOOK_MS = 20
const SET_ASIDE_MS = 5_000

/**
 * Sends what is due, each queue at its own pace, and keeps looking for more until none is under way. Gives the
 * milliseconds until the next is due, or null if there is none. Each wave waits for `giveWay` first.
 */
export async function deliverDue(
  runtime: Runtime,
  signal: AbortSignal,
  giveWay?: () => Promise<void>,
): Promise<number | null> {
  // One connection at most, because the sweep's pool has few to spare for leases and planning.
  const sender = { runtime, signal, inTurn: pLimit(1) }
  const drains = new Set<Promise<void>>()
  /** The queues with a drain between two waves. One that only waits for a slow answer does not hold its queue. */
  const attended = new Set<string>()
  /** Until when, by `performance.now()`, a queue is passed over after an error of our own. */
  const setAside = new Map<string, number>()

  async function drain(queue: Queue, key: string): Promise<void> {
    while (!signal.aborted) {
      attended.add(key)
      await giveWay?.()
      if (signal.aborted) return
      const wave = await sender.inTurn(() => claimWave(runtime, queue)).finally(() => attended.delete(key))
      if (!wave) return
      const answers = await sendWave(sender, wave)
      if (attended.has(key)) return
      attended.add(key)
      if (answers.length > 1) await sleep(answers.every(({ error }) => error) ? AFTER_FAILURE_MS : BETWEEN_WAVES_MS)
    }
  }

  function start(queue: Queue): void {
    const key = keyOf(queue)
    const started = drain(queue, key)
      .catch((err: unknown) => {
        setAside.set(key, performance.now() + SET_ASIDE_MS)
        log.error({ err, webhookId: queue.webhookId }, 'webhook queue failed')
      })
      .finally(() => drains.delete(started))
    drains.add(started)
  }

  try {
    while (!signal.aborted) {
      const wasBusy = drains.size > 0
      const found = await sender.inTurn(() => findQueues(runtime))
      const queues = found.filter((queue) => (setAside.get(keyOf(queue)) ?? 0) < performance.now())
      for (const queue of queues) if (queue.dueInMs <= 0 && !attended.has(keyOf(queue))) start(queue)
      if (drains.size === 0 && !wasBusy) return soonest(queues)
      await pTimeout(Promise.all([...drains, sleep(SHORTEST_LOOK_MS)]), { milliseconds: LOOK_EVERY_MS, message: false })
    }
    return null
  } finally {
    await Promise.all(drains)
  }
}

function keyOf({ webhookId, perPage }: Queue): string {
  return `${webhookId} ${perPage}`
}

function soonest(queues: { dueInMs: number }[]): number | null {
  return queues.length > 0 ? queues.reduce((least, { dueInMs }) => Math.min(least, dueInMs), Infinity) : null
}
