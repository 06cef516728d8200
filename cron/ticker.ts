import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import { untilShutdown } from './shutdown'
import { sweep } from './sweep'
import { sleepUnlessAborted } from './wait'

const RESTART_MS = 2_000

/** Sweeps for as long as the server runs. Only a launcher calls this, or the entry of a server that has none. */
export function startTicker(runtime: Runtime): void {
  void untilShutdown(async (signal) => {
    while (!signal.aborted) {
      await sweep(runtime, { kind: 'ticker', signal }).catch((err: unknown) => log.error({ err }, 'sweep failed'))
      await sleepUnlessAborted(RESTART_MS, signal)
    }
  })
}
