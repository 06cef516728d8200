import { prepareFirstRun } from '@/lib/editing/workspaces/prepare-first-run'
import { loadConfig } from '@/lib/platform/config/config'
import { SetupError, type Settings } from '@/lib/platform/config/settings'
import { openDatabase } from '@/lib/platform/db/database'
import { build } from './build'
import { migrateOnly } from './database'

/** Migrates after the build, so that one which fails leaves the database as it was. */
export async function buildForVercel(settings: Settings, stop: AbortSignal): Promise<void> {
  const { onVercel, databaseUrl, admin } = settings
  if (!onVercel || !databaseUrl || !process.env.VERCEL_ENV) {
    throw new SetupError(
      "VERCEL and VERCEL_ENV must be set, to tell production from a preview. Turn on the project's system environment variables.",
    )
  }
  const config = await loadConfig(settings.configPath)
  await build(stop)
  await migrateOnly(settings, stop, { pause: false })
  if (!admin) return
  // A password that will not do then fails the deploy, and not every function that starts.
  const db = openDatabase({ url: databaseUrl, embedded: false })
  await prepareFirstRun({ settings, config, db }).finally(db.close)
}
