import lockfile from 'proper-lockfile'
import { waitUntil } from './wait-until'

/** How long after its owner's last sign of life a lock may be taken over. */
export const STALE_MS = 8000

type Unlock = () => Promise<void>

/** Takes a lock, or gives undefined if a live owner held it throughout. `waiting` is printed once, if there is a wait. */
export async function acquireLock(
  path: string,
  { patienceMs, waiting, stop }: { patienceMs: number; waiting: string; stop: AbortSignal },
): Promise<Unlock | undefined> {
  function onCompromised(): never {
    console.error(`The lock ${path} was removed or taken over, so Presstime has stopped to keep its files safe.`)
    process.exit(1)
  }
  const attempt = (): Promise<Unlock | undefined> =>
    lockfile
      .lock(path, { lockfilePath: path, realpath: false, stale: STALE_MS, update: 1000, onCompromised })
      .catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ELOCKED') throw error
        return undefined
      })

  const unlock = await attempt()
  if (unlock) return unlock
  console.log(waiting)
  return waitUntil(attempt, patienceMs, stop)
}
