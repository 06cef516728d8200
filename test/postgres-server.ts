import { execFile, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, chownSync, existsSync, readdirSync, realpathSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { makeSocketFolder } from '@/lib/platform/db/embedded/socket-folder'

export interface PostgresServer {
  /** The address of one of its databases. */
  url: (database?: string) => string
  start: () => Promise<void>
  /** `immediate` is a crash: the next start recovers from the log. */
  stop: (mode?: 'fast' | 'immediate') => Promise<void>
  restart: (mode?: 'fast' | 'immediate') => Promise<void>
  /** Stops it and deletes its files. */
  remove: () => Promise<void>
}

export interface PostgresOptions {
  timeZone?: string
  fsync?: boolean
  /** More lines for postgresql.conf. */
  settings?: Record<string, string | number>
}

/** The folder of PostgreSQL's server programs, if this machine has version 15 or newer. */
export function findPostgres(): string | undefined {
  if (process.platform === 'win32') return undefined
  const debian = '/usr/lib/postgresql'
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : []
  return [...(process.env.PATH ?? '').split(delimiter), ...versions.map((version) => join(debian, version, 'bin'))]
    .filter((folder) => ['initdb', 'pg_ctl', 'postgres'].every((program) => existsSync(join(folder, program))))
    .map((folder) => dirname(realpathSync(join(folder, 'initdb'))))
    .find((folder) => Number(/\d+/.exec(execFileSync(join(folder, 'postgres'), ['-V'], { encoding: 'utf8' }))) >= 15)
}

/** A throwaway server, on a private socket and no port. It goes when this process does, however that ends. */
export async function startPostgres(options: PostgresOptions = {}): Promise<PostgresServer> {
  const programs = findPostgres()
  if (!programs) throw new Error('PostgreSQL 15 or newer is not installed.')
  const folder = makeSocketFolder()
  const data = join(folder, 'data')
  const owner = unprivilegedUser()
  if (owner) chownSync(folder, owner.uid, owner.gid)

  const how = { ...owner, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C', PGDATA: data } as never }
  const run = async (program: string, ...args: string[]) => {
    await promisify(execFile)(join(programs, program), args, how)
  }
  // The read returns when this process closes the pipe, or dies.
  const cleanUp = 'read _; "$0" stop -m immediate; rm -rf "$1"'
  const janitor = spawn('sh', ['-c', cleanUp, join(programs, 'pg_ctl'), folder], {
    ...how,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  const remove = async () => {
    janitor.stdin.end()
    if (janitor.exitCode === null) await once(janitor, 'exit')
  }
  const start = () => run('pg_ctl', 'start', '--timeout=120', '--log', join(folder, 'log'))
  const stop = (mode = 'fast') => run('pg_ctl', 'stop', '--timeout=120', '--mode', mode)

  try {
    await run(
      'initdb',
      '--username=postgres',
      '--auth=trust',
      '--encoding=UTF8',
      `--locale=${utf8Locale()}`,
      '--no-sync',
    )
    appendFileSync(join(data, 'postgresql.conf'), configuration(folder, options))
    await start()
  } catch (error) {
    await remove()
    throw error
  }
  return {
    url: (database = 'postgres') => `postgresql://postgres@localhost:5432/${database}?host=${folder}`,
    start,
    stop,
    restart: (mode) => stop(mode).then(start),
    remove,
  }
}

function configuration(folder: string, { timeZone = 'Asia/Tokyo', fsync = false, settings }: PostgresOptions): string {
  const all = {
    listen_addresses: '',
    port: 5432,
    unix_socket_directories: folder,
    max_connections: 200,
    timezone: timeZone,
    fsync: fsync ? 'on' : 'off',
    ...settings,
  }
  return Object.entries(all)
    .map(([name, value]) => `${name} = '${value}'\n`)
    .join('')
}

function utf8Locale(): string {
  return process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8'
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }))
  return { uid: id('-u'), gid: id('-g') }
}
