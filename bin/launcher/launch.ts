import { ROOT } from '@/bin/root.mjs'
import { maintainEmbedded } from '@/cron/maintain-embedded'
import { takeBackJobs } from '@/cron/take-back-jobs'
import { prepareFirstRun } from '@/lib/editing/workspaces/prepare-first-run'
import { loadConfig } from '@/lib/platform/config/config'
import type { Settings } from '@/lib/platform/config/settings'
import { openDatabase } from '@/lib/platform/db/database'
import { listenForCopies } from '@/lib/platform/db/embedded/snapshot'
import { databaseUrlIn } from '@/lib/platform/db/embedded/socket-folder'
import { ignoreUnwritable } from '@/lib/platform/db/errors'
import { buildIfChanged } from './build'
import { readAuthSecret } from './data-folder'
import { withMigratedDatabase } from './database'
import { requireNoOwner } from './lock-data-folder'
import { checkPort } from './port'
import { runServer } from './run-server'
import { markServing } from './working-copy'

/** Serves until `stop` aborts. Whatever the operator can get wrong is checked before the build, which is the long step. */
export async function launch(settings: Settings, stop: AbortSignal, { dev }: { dev: boolean }): Promise<void> {
  const config = await loadConfig(settings.configPath)
  // The data folder is checked before the port: a second server usually wants both, and another port would not help it.
  if (!settings.databaseUrl) await requireNoOwner(settings.dataDir, stop)
  await checkPort(settings, stop)

  await withMigratedDatabase(settings, stop, async ({ url, embedded, socketFolder }) => {
    const env = {
      AUTH_SECRET: settings.authSecret ?? readAuthSecret(settings.dataDir),
      PRESSTIME_EMBEDDED_URL: embedded ? url : '',
    }
    const db = openDatabase({ url, embedded })
    if (embedded) await takeBackJobs(db).catch(ignoreUnwritable)
    const { setupUrl } = await prepareFirstRun({ settings, config, db }).finally(db.close)

    if (!dev) await buildIfChanged(stop)
    const onReady = (): void => {
      markServing(ROOT)
      announce(settings, setupUrl)
    }
    const serve = (): Promise<void> => runServer({ host: settings.host, port: settings.port, dev, env, stop, onReady })
    await (socketFolder ? whileMaintaining(socketFolder, serve) : serve())
  })
}

async function whileMaintaining(socketFolder: string, serve: () => Promise<void>): Promise<void> {
  const db = openDatabase({ url: databaseUrlIn(socketFolder), embedded: true })
  const { isCopying, close } = await listenForCopies(socketFolder)
  const served = new AbortController()
  void maintainEmbedded({ db: db.client, isCopying }, served.signal).finally(db.close)
  await serve().finally(() => {
    served.abort()
    close()
  })
}

function announce(settings: Settings, setupUrl: string | null): void {
  const lines = [
    `Presstime is ready at ${settings.url}`,
    `  Listening  ${settings.host}, port ${settings.port}`,
    `  Database   ${settings.databaseUrl ? 'PostgreSQL server' : `embedded, in ${settings.dataDir}`}`,
    `  Ticker     ${settings.ticker ? 'on' : 'off, so only calls to /api/cron/sweep publish'}`,
    ...(setupUrl ? ['', 'Make the first account with this one-time link:', `  ${setupUrl}`] : []),
  ]
  console.log(`\n${lines.join('\n')}\n`)
}
