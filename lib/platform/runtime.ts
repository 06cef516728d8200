import { checkConfig, loadConfig, type Config } from '@/lib/platform/config/config'
import { readSettings, SetupError, type Settings } from '@/lib/platform/config/settings'
import { openDatabase, type Database } from '@/lib/platform/db/database'
import type { Failure } from '@/lib/platform/refusal'

/** What a cron call is told: counts of pages, or why there was no sweep. */
export type SweepAnswer = { published: number; failed: number } | { failure: Failure }

/** What a process holds for its whole life. */
export interface Runtime {
  settings: Settings
  config: Config
  db: Database
  /** Called when a request arms a slot or asks for a retry. It is set only on servers where no ticker would notice. */
  wakeSweep?: (cause: { armedFor: Date } | 'retry') => void
  /** Passes a cron call to where this server's sweeps run. It is set as the server starts. */
  callSweep?: () => Promise<SweepAnswer>
}

/** The runtime is on `globalThis`, because Next.js bundles this module more than once and reloads it in development. */
const shared = globalThis as { presstimeRuntime?: Promise<Runtime> }

export function getRuntime(): Promise<Runtime> {
  return (shared.presstimeRuntime ??= openRuntime())
}

async function openRuntime(): Promise<Runtime> {
  // Imported late, so that only one of Next.js's copies of this module loads the rules.
  const { adoptNewerZoneRules } = await import('@/lib/platform/time/newer-rules')
  adoptNewerZoneRules()
  const settings = readSettings()
  // The launcher, which runs the embedded database, passes its private socket down in this variable.
  const url = settings.databaseUrl ?? process.env.PRESSTIME_EMBEDDED_URL
  if (!url) throw new SetupError('Set DATABASE_URL, or run "npm start" to use the embedded database.')
  const config = await readConfig(settings)
  // A launcher sets this one too, and keeps the sweep's connections for itself.
  const serves = process.env.PRESSTIME_LAUNCHED ? 'requests' : 'both'
  return {
    settings,
    config,
    db: openDatabase({ url, embedded: !settings.databaseUrl, onVercel: settings.onVercel, serves }),
  }
}

/** A Vercel function holds only what the bundler saw imported. next.config.mjs sets the variable and the alias. */
async function readConfig({ onVercel, configPath }: Settings): Promise<Config> {
  const bundled = process.env.PRESSTIME_BUNDLED_CONFIG
  if (!onVercel || !bundled) return loadConfig(configPath)
  return checkConfig((await import('presstime-bundled-config')).default, bundled)
}
