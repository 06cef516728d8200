import pTimeout from 'p-timeout'
import { stopSweeping } from '@/cron/shutdown'
import { startTicker } from '@/cron/ticker'
import { maskConsole } from '@/lib/platform/mask-secrets'
import type { Runtime } from '@/lib/platform/runtime'
import { adoptNewerZoneRules } from '@/lib/platform/time/newer-rules'
import { STOP_PATIENCE_MS } from './run-server'

/** Runs the sweep in this process, where no request can delay it, until `stop` aborts or `serve` ends. */
export async function sweepBeside(runtime: Runtime, stop: AbortSignal, serve: () => Promise<void>): Promise<void> {
  stop.throwIfAborted()
  maskConsole()
  adoptNewerZoneRules()
  // As in Next.js's server, an error that a hook leaves behind is printed, and stops nothing.
  for (const event of ['uncaughtException', 'unhandledRejection']) process.on(event, (error) => console.error(error))

  let stopped: Promise<void> | undefined
  const stopOnce = (): Promise<void> =>
    (stopped ??= pTimeout(stopSweeping(), { milliseconds: STOP_PATIENCE_MS, message: false }))
  stop.addEventListener('abort', () => void stopOnce())

  if (runtime.settings.ticker) startTicker(runtime)
  await serve().finally(stopOnce)
}
