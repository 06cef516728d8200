import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { configSchema } from '@/lib/platform/config/config'
import { SETTING_NAMES } from '@/lib/platform/config/environment'
import { readSettings } from '@/lib/platform/config/settings'
import { openDatabase, type Database } from '@/lib/platform/db/database'
import type { Runtime } from '@/lib/platform/runtime'
import { ADMIN, CRON_SECRET } from '@/test/http/api'
import { freePort, runLauncher, type Env, type Launcher } from '@/test/launcher'
import { copyTemplate, openFolder, type Template } from '@/test/template'

/** Spread into `env` to start with no account, and a set-up link. */
export const NO_ADMIN = { PRESSTIME_ADMIN_EMAIL: '', PRESSTIME_ADMIN_PASSWORD: '', PRESSTIME_ADMIN_TOKEN: '' }

export interface AppOptions {
  env?: Env
  /** By default a fresh one. Another app: share its server database. `embedded`: a new one, even where there is a server. */
  database?: SharedApp | 'embedded'
  /** The text of presstime.config.mjs. */
  config?: string
  /** Starts it as `npm start` does, and not from the run's bundle of the launcher. */
  throughNpm?: boolean
}

/** What a test may do with an app that others use too. */
export interface SharedApp {
  url: string
  /** Runs `lib` code or Prisma on its database. The embedded one has a single owner, so there the app restarts. */
  withRuntime: <Result>(work: (runtime: Runtime) => Promise<Result>) => Promise<Result>
  /** Undefined on the embedded database. */
  databaseUrl: string | undefined
  /** All that its latest process has printed. */
  log: () => string
}

export interface App extends SharedApp {
  /** Its working folder, and the settings that it runs with. */
  folder: string
  env: Env
  /** The latest process: its id and what it printed. */
  launcher: Launcher
  /** Starts it again, on the same port and database. */
  start: (env?: Env) => Promise<void>
  stop: () => Promise<void>
  /** `kill -9` of the launcher and the server. */
  kill: () => Promise<void>
  /** Stops it and deletes its data. */
  remove: () => Promise<void>
}

/** Starts the production build through the launcher, on a free port. Specs use `useOwnApp` or the `startApp` fixture, which clean up. */
export async function startApp({ env, database, config, throughNpm }: AppOptions = {}): Promise<App> {
  const folder = mkdtempSync(join(tmpdir(), 'presstime-app-'))
  const configPath = join(folder, 'presstime.config.mjs')
  if (config || throughNpm) writeFileSync(configPath, config ?? 'export default {}')
  const { databaseUrl, drop } = await provideDatabase(database, folder)
  const port = await freePort()
  const settings = {
    // npm starts it in the checkout, where these outrank the developer's own .env and config module.
    ...(throughNpm && {
      ...Object.fromEntries(SETTING_NAMES.map((name) => [name, ''])),
      PRESSTIME_DATA_DIR: join(folder, '.data'),
      PRESSTIME_CONFIG: configPath,
    }),
    PORT: String(port),
    DATABASE_URL: databaseUrl ?? '',
    AUTH_SECRET: 'an-auth-secret-for-tests',
    CRON_SECRET,
    PRESSTIME_ADMIN_EMAIL: ADMIN.email,
    PRESSTIME_ADMIN_PASSWORD: ADMIN.password,
    PRESSTIME_ADMIN_TOKEN: ADMIN.token,
    PRESSTIME_ALLOW_PRIVATE_URLS: 'true',
    TZ: 'America/New_York',
    ...env,
  }
  const db = databaseUrl ? openDatabase({ url: databaseUrl, embedded: false }) : undefined
  const launch = (env: Env) =>
    runLauncher('start', { folder, env, throughNpm, program: process.env.PRESSTIME_TEST_LAUNCHER })
  const ready = () => app.launcher.printed(/is ready at/)

  const app: App = {
    url: `http://localhost:${port}`,
    databaseUrl,
    folder,
    env: settings,
    launcher: launch(settings),
    log: () => app.launcher.stdout() + app.launcher.stderr(),
    async start(changes) {
      app.env = { ...app.env, ...changes }
      app.launcher = launch(app.env)
      await ready()
    },
    stop: async () => void (await app.launcher.signalAll('SIGTERM')),
    kill: async () => void (await app.launcher.signalAll('SIGKILL')),
    async withRuntime(work) {
      if (db) return work(runtimeOf(app.env, db))
      await app.stop()
      const embedded = await openFolder(embeddedFolder(folder))
      const opened = openDatabase({ url: embedded.url, embedded: true })
      const result = await work(runtimeOf(app.env, opened)).finally(opened.close).finally(embedded.stop)
      await app.start()
      return result
    },
    async remove() {
      await app.stop()
      await db?.close()
      await drop?.()
      rmSync(folder, { recursive: true })
    },
  }
  await ready().catch(async (error) => {
    await app.remove()
    throw error
  })
  return app
}

async function provideDatabase(
  database: AppOptions['database'],
  folder: string,
): Promise<{ databaseUrl?: string; drop?: () => Promise<void> }> {
  if (database === 'embedded') return {}
  if (database) {
    if (!database.databaseUrl) throw new Error('Two apps cannot share the embedded database: test.skip(!hasServer).')
    return { databaseUrl: database.databaseUrl }
  }
  const template: Template = JSON.parse(process.env.PRESSTIME_TEST_TEMPLATE!)
  if (template.kind === 'embedded') {
    cpSync(template.folder, embeddedFolder(folder), { recursive: true })
    return {}
  }
  const { url, remove } = await copyTemplate(template)
  return { databaseUrl: url, drop: remove }
}

function embeddedFolder(folder: string): string {
  return join(folder, '.data', 'database')
}

export function runtimeOf(env: Env, db: Database): Runtime {
  return { settings: readSettings(env), config: configSchema.parse({}), db }
}

export function healthOf({ url }: { url: string }): Promise<number | 'no answer'> {
  return fetch(`${url}/api/health`).then(
    ({ status }) => status,
    () => 'no answer',
  )
}
