import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { freePort, runLauncher, type Env } from '@/test/launcher'

export const ADMIN = { email: 'administrator@example.com', password: 'a password for benchmarks' }
export const TOKEN = 'a-token-for-benchmarks-0123456789'

/** The settings that create `ADMIN` and `TOKEN`, and let webhooks reach this machine. */
export const ADMIN_ENV = {
  PRESSTIME_ALLOW_PRIVATE_URLS: 'true',
  PRESSTIME_ADMIN_EMAIL: ADMIN.email,
  PRESSTIME_ADMIN_PASSWORD: ADMIN.password,
  PRESSTIME_ADMIN_TOKEN: TOKEN,
}

export interface App {
  /** The launcher's process. */
  pid: number
  url: string
  /** Calls a route with the administrator's token, which is also the cron secret. It throws on a failure. */
  call: <Answer>(method: string, path: string, body?: unknown) => Promise<Answer>
  /** The address of the database, which for the embedded one is its private socket. */
  databaseUrl: () => string
  /** The most memory that either the launcher or the server has held since it started, as Linux counts it. */
  peakMegabytes: () => number
  /** The server's log so far. */
  log: () => Record<string, unknown>[]
}

/** Runs `work` against the production build, started as an operator would start it. */
export async function withApp<Result>(env: Env, work: (app: App) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'presstime-bench-'))
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const launcher = runLauncher('start', {
    folder,
    env: { PORT: String(port), DATABASE_URL: '', CRON_SECRET: TOKEN, ...ADMIN_ENV, ...env },
  })

  async function call<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' }
    const response = await fetch(url + path, { method, headers, body: body ? JSON.stringify(body) : undefined })
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`)
    return (await response.json()) as Answer
  }

  function aboutServer(file: string): string {
    const pid = execFileSync('pgrep', ['-P', String(launcher.pid), '-f', 'server.mjs'], { encoding: 'utf8' }).trim()
    return readFileSync(`/proc/${pid}/${file}`, 'utf8')
  }
  const peakIn = (status: string): number => Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024
  const peakMegabytes = (): number =>
    Math.max(peakIn(aboutServer('status')), peakIn(readFileSync(`/proc/${launcher.pid}/status`, 'utf8')))
  const databaseUrl = (): string =>
    env.DATABASE_URL ?? /PRESSTIME_EMBEDDED_URL=([^\0]*)/.exec(aboutServer('environ'))?.[1] ?? ''

  const log: App['log'] = () =>
    (launcher.stdout().match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line) as Record<string, unknown>)

  try {
    await launcher.printed(/is ready at/)
    return await work({ pid: launcher.pid, url, call, databaseUrl, peakMegabytes, log })
  } finally {
    await launcher.signalAll('SIGTERM')
    rmSync(folder, { recursive: true })
  }
}
