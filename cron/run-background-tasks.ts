import { setImmediate } from 'node:timers/promises'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import { BACKGROUND_TASKS, type BackgroundTask } from './background-tasks'
import { sleepUnlessAborted } from './wait'

/** A cron call stays for a retry that is this near, rather than leave it to the next call. */
const STAY_MS = 10_000

/** A backlog keeps a cron call no longer than until the next call takes over. Otherwise calls would pile up behind it. */
const LONGEST_CLOSE_MS = 55_000

/**
 * Starts each background task in a loop of its own. The function returned lets them make one more pass, over what the last
 * publication left, and waits for them.
 */
export function startBackgroundTasks(runtime: Runtime, stopping: AbortSignal): () => Promise<void> {
  const [closing, overtime] = [new AbortController(), new AbortController()]
  const signal = AbortSignal.any([stopping, overtime.signal])
  const restEnds = AbortSignal.any([signal, closing.signal])

  async function repeat({ name, everyMs, run }: BackgroundTask): Promise<void> {
    // After this turn a cron call with nothing to publish is closing already, and so makes one pass and not two.
    await setImmediate()
    while (!signal.aborted) {
      const isLast = closing.signal.aborted
      const wait = await run(runtime, signal).catch((err: unknown) => {
        log.error({ err, chore: name }, 'chore failed')
        return null
      })
      if (isLast && (wait === null || wait > STAY_MS)) return
      await sleepUnlessAborted(Math.max(Math.min(wait ?? everyMs, everyMs), 0), isLast ? signal : restEnds)
    }
  }

  const loops = BACKGROUND_TASKS.map(repeat)
  return async () => {
    closing.abort()
    const deadline = setTimeout(() => overtime.abort(), LONGEST_CLOSE_MS)
    await Promise.all(loops)
    clearTimeout(deadline)
  }
}
