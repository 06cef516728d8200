import { prepareFirstRun } from '@/lib/editing/workspaces/prepare-first-run'
import { readSettings, SetupError } from '@/lib/platform/config/settings'
import { describeMissingMigrations } from '@/lib/platform/db/schema-version'
import { log } from '@/lib/platform/log'
import { getRuntime, type Runtime } from '@/lib/platform/runtime'
import { openLauncherChannel } from './launcher-channel'
import { sweepInRequest, sweepWaker } from './sweep-in-request'
import { sweepForWake } from './sweep-on-request'

/** What the launcher's server needs in order to stop cleanly, and cannot import, since it lives in Next.js's bundle. */
export interface Running {
  closeDatabase: () => Promise<void>
}

const launcher = globalThis as { presstimeOnStart?: (running: Promise<Running>) => void }

/** Checks the settings. Where there is no launcher, as on Vercel, it also starts the ticker and makes the first admin. */
export async function startServer(): Promise<void> {
  // The launcher's server reports a failure and exits, where Next.js would stay up and answer 500.
  if (launcher.presstimeOnStart) return launcher.presstimeOnStart(run())
  try {
    const { authSecret, databaseUrl } = readSettings()
    if (databaseUrl && !authSecret) throw new SetupError('AUTH_SECRET must be set, unless "npm start" runs the server.')
    await run()
    await prepareDatabase(await getRuntime())
  } catch (err) {
    // By name, since the runtime may come from another bundle's copy of the class.
    if (err instanceof Error && err.name === 'SetupError') {
      console.error(err.message)
      process.exit(1)
    }
    // Thrown, it would leave Next.js answering 500 long after the database was back.
    log.error({ err }, 'the database could not be checked at start')
  }
}

async function prepareDatabase(runtime: Runtime): Promise<void> {
  const missing = await describeMissingMigrations(runtime.db.client)
  if (missing) return log.error(missing)
  const { setupUrl } = await prepareFirstRun(runtime)
  if (setupUrl) log.warn({ setupUrl }, 'there is no account yet: make the first with this one-time link')
}

async function run(): Promise<Running> {
  const runtime = await getRuntime()
  const { ticker, cronSecret, isVercelPreview } = runtime.settings
  if (!ticker && !cronSecret && !isVercelPreview) {
    log.warn('PRESSTIME_TICKER is off and CRON_SECRET is not set, so this instance will not publish on time')
  }
  // Every sweep starts from one copy of the code, because the sweeps of a process share its lanes.
  const { call, wake } = launcher.presstimeOnStart
    ? openLauncherChannel()
    : { call: () => sweepInRequest(runtime), wake: () => sweepForWake(runtime) }
  runtime.callSweep = call
  if (!ticker) runtime.wakeSweep = sweepWaker(runtime, wake)
  else if (!launcher.presstimeOnStart) (await import('./ticker')).startTicker(runtime)
  return { closeDatabase: runtime.db.close }
}
