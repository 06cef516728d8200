import { prepareFirstRun } from '@/lib/editing/workspaces/prepare-first-run'
import { loadConfig } from '@/lib/platform/config/config'
import { SetupError, type Settings } from '@/lib/platform/config/settings'
import { openDatabase } from '@/lib/platform/db/database'
import { build } from './build'
import { migrateOnly } from './database'

/** Builds and then migrates, so that a failed build leaves the database as it was. */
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
  // The first admin is made here, so that a bad password fails the deploy and not every function that starts.
  const db = openDatabase({ url: databaseUrl, embedded: false })
  await prepareFirstRun({ settings, config, db }).finally(db.close)
}
