import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openDatabase } from '@/lib/platform/db/database'
import type { Removable } from '@/test/template'
import { runtimeOf, startApp, type SharedApp } from './app'

/** Starts the one app that all workers use, which spares each the start of a server and its slow first answers. */
export async function startSharedApp(): Promise<Removable> {
  const app = await startApp()
  const logPath = join(app.folder, 'log')
  const copyLog = () => writeFileSync(logPath, app.log())
  copyLog()
  const copying = setInterval(copyLog, 1000)
  const { url, databaseUrl, env } = app
  process.env.PRESSTIME_TEST_APP = JSON.stringify({ url, databaseUrl, env, logPath })
  return { remove: () => (clearInterval(copying), app.remove()) }
}

/** Gives a worker the run's shared app. Only one process can open the embedded database, so there it gets its own. */
export async function joinSharedApp(): Promise<SharedApp & Removable> {
  if (!process.env.PRESSTIME_TEST_APP) return startApp()
  const { url, databaseUrl, env, logPath } = JSON.parse(process.env.PRESSTIME_TEST_APP)
  const db = openDatabase({ url: databaseUrl, embedded: false })
  return {
    url,
    databaseUrl,
    withRuntime: (work) => work(runtimeOf(env, db)),
    log: () => readFileSync(logPath, 'utf8'),
    remove: db.close,
  }
}
