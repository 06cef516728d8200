import { checkConfig, loadConfig, type Config } from '@/lib/platform/config/config'
import { readSettings, SetupError, type Settings } from '@/lib/platform/config/settings'
import { openDatabase, type Database } from '@/lib/platform/db/database'
import { adoptNewerZoneRules } from '@/lib/platform/time/newer-rules'

/** What a process holds for its whole life. */
export interface Runtime {
  settings: Settings
  config: Config
  db: Database
  /** Called when a request arms a slot or asks for a retry. It is set only on servers where no ticker would notice. */
  wakeSweep?: (cause: { armedFor: Date } | 'retry') => void
}

/** The runtime is on `globalThis`, because Next.js bundles this module more than once and reloads it in development. */
const shared = globalThis as { presstimeRuntime?: Promise<Runtime> }

export function getRuntime(): Promise<Runtime> {
  return (shared.presstimeRuntime ??= openRuntime())
}

async function openRuntime(): Promise<Runtime> {
  adoptNewerZoneRules()
  const settings = readSettings()
  // The launcher, which runs the embedded database, passes its private socket down in this variable.
  const url = settings.databaseUrl ?? process.env.PRESSTIME_EMBEDDED_URL
  if (!url) throw new SetupError('Set DATABASE_URL, or run "npm start" to use the embedded database.')
  const config = await readConfig(settings)
  return { settings, config, db: openDatabase({ url, embedded: !settings.databaseUrl, onVercel: settings.onVercel }) }
}

/** A Vercel function holds only what the bundler saw imported. next.config.mjs sets the variable and the alias. */
async function readConfig({ onVercel, configPath }: Settings): Promise<Config> {
  const bundled = process.env.PRESSTIME_BUNDLED_CONFIG
  if (!onVercel || !bundled) return loadConfig(configPath)
  return checkConfig((await import('presstime-bundled-config')).default, bundled)
}
