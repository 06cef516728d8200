import { setMaxListeners } from 'node:events'
import { forCaller } from '@/lib/platform/db/pool/caller'

const stop = new AbortController()
const running = new Set<Promise<unknown>>()

// Every job listens, and there is one for each workspace that is publishing.
setMaxListeners(0, stop.signal)

/** Runs a sweep that `stopSweeping` will stop and wait for. */
export function untilShutdown<Result>(run: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  // A cron call's sweep goes on when its caller has hung up.
  const result = forCaller(undefined, () => run(stop.signal)).finally(() => running.delete(result))
  running.add(result)
  return result
}

/** Lets this process's sweeps finish what is due, written or seconds away, and hand the rest back for another to take at once. */
export async function stopSweeping(): Promise<void> {
  stop.abort()
  while (running.size > 0) await Promise.allSettled(running)
}
