import { setFlagsFromString } from 'node:v8'
import pTimeout from 'p-timeout'
import { ROOT } from '@/bin/root.mjs'
import { maintainEmbedded } from '@/cron/maintain-embedded'
import { takeBackJobs } from '@/cron/take-back-jobs'
import { prepareFirstRun } from '@/lib/editing/workspaces/prepare-first-run'
import { loadConfig } from '@/lib/platform/config/config'
import type { Settings } from '@/lib/platform/config/settings'
import { openDatabase, type Database } from '@/lib/platform/db/database'
import { listenForCopies } from '@/lib/platform/db/embedded/snapshot'
import { ignoreUnwritable } from '@/lib/platform/db/errors'
import { buildIfChanged } from './build'
import { THREAD_PROGRAM } from './bundle-threads'
import { readAuthSecret } from './data-folder'
import { withMigratedDatabase } from './database'
import { requireNoOwner } from './lock-data-folder'
import { launcherFlags } from './memory-settings'
import { checkPort } from './port'
import { runServer } from './run-server'
import { sweepBeside } from './sweep-beside'
import { markServing } from './working-copy'

/** A sweep that did not stop in time still holds connections, which a close would wait for. */
const CLOSE_PATIENCE_MS = 2_000

/** Serves until `stop` aborts. Whatever the operator can get wrong is checked before the build, which is the long step. */
export async function launch(settings: Settings, stop: AbortSignal, { dev }: { dev: boolean }): Promise<void> {
  for (const flag of launcherFlags(!settings.databaseUrl)) setFlagsFromString(flag)
  const config = await loadConfig(settings.configPath)
  // The data folder is checked before the port: a second server usually wants both, and another port would not help it.
  if (!settings.databaseUrl) await requireNoOwner(settings.dataDir, stop)
  await checkPort(settings, stop)

  await withMigratedDatabase(settings, stop, async ({ url, embedded, socketFolder }) => {
    const authSecret = settings.authSecret ?? readAuthSecret(settings.dataDir)
    const db = openDatabase({ url, embedded, serves: 'sweep' })
    const runtime = { settings: { ...settings, authSecret }, config, db }
    try {
      if (embedded) await takeBackJobs(db).catch(ignoreUnwritable)
      const { setupUrl } = await prepareFirstRun(runtime)
      if (!dev) await buildIfChanged(stop)

      // The server inherits these. The sweep's log is masked by them too.
      Object.assign(process.env, {
        AUTH_SECRET: authSecret,
        PRESSTIME_EMBEDDED_URL: embedded ? url : '',
        // Hot reload would not reach a thread, so in development heavy work runs in place.
        PRESSTIME_THREAD_PROGRAM: dev ? '' : THREAD_PROGRAM,
      })
      const onReady = (): void => {
        markServing(ROOT)
        announce(settings, setupUrl)
      }
      const serve = (): Promise<void> => sweepBeside(runtime, stop, () => runServer({ runtime, dev, stop, onReady }))
      await (socketFolder ? whileMaintaining(db, socketFolder, serve) : serve())
    } finally {
      await pTimeout(db.close(), { milliseconds: CLOSE_PATIENCE_MS, message: false })
    }
    console.log('Presstime has stopped.')
  })
}

async function whileMaintaining(db: Database, socketFolder: string, serve: () => Promise<void>): Promise<void> {
  const { isCopying, close } = await listenForCopies(socketFolder)
  const served = new AbortController()
  void maintainEmbedded({ db: db.client, isCopying }, served.signal)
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
