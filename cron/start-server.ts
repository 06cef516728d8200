import { prepareFirstRun } from '@/lib/accounts/prepare-first-run'
import { log } from '@/lib/core/log'
import { getRuntime } from '@/lib/runtime/runtime'
import { stopSweeping } from './shutdown'
import { sweepWaker } from './sweep-in-request'
import { startTicker } from './ticker'

/** What the launcher's server needs in order to stop cleanly, and cannot import, since it lives in Next.js's bundle. */
export interface Running {
  stopSweeping: () => Promise<void>
  closeDatabase: () => Promise<void>
}

const launcher = globalThis as { presstimeOnStart?: (running: Promise<Running>) => void }

/** Checks the settings and starts the ticker. Where there is no launcher, as on Vercel, it also makes the first admin. */
export async function startServer(): Promise<void> {
  // The launcher's server reports a failure and exits, where Next.js would stay up and answer 500.
  if (launcher.presstimeOnStart) return launcher.presstimeOnStart(run())
  await run()
  const { setupUrl } = await prepareFirstRun(await getRuntime())
  if (setupUrl) log.warn({ setupUrl }, 'there is no account yet: make the first with this one-time link')
}

async function run(): Promise<Running> {
  const runtime = await getRuntime()
  if (runtime.settings.ticker) startTicker(runtime)
  else runtime.wakeSweep = sweepWaker(runtime)
  return { stopSweeping, closeDatabase: runtime.db.close }
}
