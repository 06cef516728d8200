import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN_ENV, TOKEN } from '@/bench/app'
import { freePort, runLauncher, type Launcher } from '@/test/launcher'

export const LEASE_SECONDS = 3

export interface Instance {
  name: string
  url: string
  /** False from the instance's end until it is ready again. A paused one counts as up, as it would for a load balancer. */
  isUp: boolean
  start: () => Promise<void>
  signal: (signal: 'SIGSTOP' | 'SIGCONT') => void
  end: (signal: 'SIGKILL' | 'SIGTERM') => Promise<void>
}

interface Options {
  databaseUrl: string
  /** Where the instance's log is kept. */
  folder: string
  incidents: string[]
}

/** A production server with its ticker. Signals go only to the process group that `start` made. */
export async function makeInstance(name: string, { databaseUrl, folder, incidents }: Options): Promise<Instance> {
  const port = await freePort()
  const env = {
    PORT: String(port),
    DATABASE_URL: databaseUrl,
    AUTH_SECRET: `${TOKEN}-for-sessions`,
    PRESSTIME_LEASE_SECONDS: String(LEASE_SECONDS),
    ...ADMIN_ENV,
  }
  let launcher: Launcher | undefined
  // A paused process would not notice that its parent has gone.
  process.on('exit', () => void launcher?.signalAll('SIGKILL'))

  const instance: Instance = {
    name,
    url: `http://127.0.0.1:${port}`,
    isUp: false,
    async start() {
      const started = (launcher = runLauncher('start', { folder, env }))
      void started.ended.then((code) => {
        appendFileSync(join(folder, `${name}.log`), started.stdout() + started.stderr())
        if (instance.isUp) incidents.push(`${name} ended by itself with code ${code}: ${started.stderr().slice(-500)}`)
        instance.isUp = false
      })
      await started.printed(/is ready at/)
      instance.isUp = true
    },
    signal: (signal) => void launcher?.signalAll(signal),
    async end(signal) {
      instance.isUp = false
      const code = await launcher?.signalAll(signal)
      if (signal === 'SIGTERM' && code !== 0) incidents.push(`${name} answered SIGTERM with exit code ${code}`)
    },
  }
  return instance
}
