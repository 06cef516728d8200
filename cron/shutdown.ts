import { setMaxListeners } from 'node:events'
import { forCaller } from '@/lib/platform/db/pool/caller'

interface Sweeps {
  stop: AbortController
  running: Set<Promise<unknown>>
}

/** The running sweeps are kept on `globalThis`, because the ticker and the route are bundled apart. */
const shared = globalThis as { presstimeSweeps?: Sweeps }

function sweeps(): Sweeps {
  if (!shared.presstimeSweeps) {
    shared.presstimeSweeps = { stop: new AbortController(), running: new Set() }
    // Every job listens, and there is one for each workspace that is publishing.
    setMaxListeners(0, shared.presstimeSweeps.stop.signal)
  }
  return shared.presstimeSweeps
}

/** Runs a sweep that `stopSweeping` will stop and wait for. */
export function untilShutdown<Result>(run: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const { stop, running } = sweeps()
  // A cron call's sweep goes on when its caller has hung up.
  const result = forCaller(undefined, () => run(stop.signal)).finally(() => running.delete(result))
  running.add(result)
  return result
}

/** Lets this process's sweeps finish what is due or seconds away, and hand the rest back for another to take at once. */
export async function stopSweeping(): Promise<void> {
  const { stop, running } = sweeps()
  stop.abort()
  await Promise.allSettled(running)
}
