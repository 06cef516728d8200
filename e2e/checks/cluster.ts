import { chownSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base } from '@playwright/test'
import { buildIfChanged } from '@/bin/launcher/build'
import { ROOT } from '@/bin/root.mjs'
import { withConnection } from '@/lib/platform/db/connection'
import { ADMIN, CRON_SECRET } from '@/test/http/api'
import { freePort, watchLauncher, type Env, type Launcher } from '@/test/launcher'
import { startPostgres, unprivilegedUser } from '@/test/postgres-server'
import { startPooler, startProxy } from './front'

export interface Cluster {
  url: string
  pooledUrl: string
  instances: Launcher[]
  served: () => string[]
  /** Starts one more, with these settings changed. */
  launch: (env: Env) => Launcher
}

/** Nothing on the machine can be written to, not even the temporary folder. */
const READ_ONLY = ['bwrap', '--ro-bind', '/', '/', '--dev', '/dev', '--die-with-parent']

/** Two instances with no ticker and no disk to write to, between nginx and PgBouncer, on a server in Tokyo. */
export const test = base.extend<{ cluster: Cluster }>({
  ignoreHTTPSErrors: true,
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  cluster: async ({}, provide) => {
    await buildIfChanged(new AbortController().signal)
    const folder = mkdtempSync(join(tmpdir(), 'presstime-cluster-'))
    const stops: (() => unknown)[] = [() => rmSync(folder, { recursive: true })]
    try {
      await provide(await startCluster(folder, stops))
    } finally {
      for (const stop of stops.reverse()) await stop()
    }
  },
  baseURL: ({ cluster }, provide) => provide(cluster.url),
})

async function startCluster(folder: string, stops: (() => unknown)[]): Promise<Cluster> {
  const owner = unprivilegedUser()
  if (owner) chownSync(folder, owner.uid, owner.gid)
  const postgres = await startPostgres({ timeZone: 'Asia/Tokyo', fsync: true })
  stops.push(postgres.remove)
  await withConnection(postgres.url(), async (client) => {
    await client.query('CREATE ROLE presstime LOGIN')
    await client.query('CREATE DATABASE presstime OWNER presstime')
  })
  const direct = new URL(postgres.url('presstime'))
  direct.username = 'presstime'

  const pooler = await startPooler(folder, direct.searchParams.get('host')!)
  stops.push(pooler.stop)
  const ports = [await freePort(), await freePort()]
  const proxy = await startProxy(folder, ports)
  stops.push(proxy.stop)

  function launch(changes: Env): Launcher {
    const instance = watchLauncher([...READ_ONLY, process.execPath, join(ROOT, 'bin/presstime.mjs'), 'start'], folder, {
      PRESSTIME_URL: proxy.url,
      DATABASE_URL: pooler.url,
      DIRECT_DATABASE_URL: direct.href,
      AUTH_SECRET: 'an-auth-secret-for-tests',
      CRON_SECRET,
      PRESSTIME_TICKER: 'off',
      PRESSTIME_ADMIN_EMAIL: ADMIN.email,
      PRESSTIME_ADMIN_PASSWORD: ADMIN.password,
      PRESSTIME_ADMIN_TOKEN: ADMIN.token,
      TZ: 'America/New_York',
      // An empty one, so that no cache from an earlier run helps.
      TMPDIR: folder,
      ...changes,
    })
    stops.push(() => instance.signalAll('SIGKILL'))
    return instance
  }
  const instances = ports.map((port) => launch({ PORT: String(port) }))
  await Promise.all(instances.map((instance) => instance.printed(/is ready at/)))
  return { url: proxy.url, pooledUrl: pooler.url, instances, served: proxy.served, launch }
}
