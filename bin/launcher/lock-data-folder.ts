import { once } from 'node:events'
import { existsSync, readFileSync, rmSync, unlinkSync, writeFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { SetupError } from '@/lib/platform/config/settings'
import { makeSocketFolder, removeSocketFolder } from '@/lib/platform/db/embedded/socket-folder'
import { makeDataFolder } from './data-folder'
import { acquireLock, STALE_MS } from './lock'
import { waitUntil } from './wait-until'

/** Enough for a copy that was just told to stop. */
const OWNER_PATIENCE_MS = 3000

/**
 * A lock also goes stale when its owner is merely paused. So the owner listens on a socket as well,
 * which the system answers for as long as the process lives.
 */
export async function findOwner(folder: string): Promise<{ socketFolder: string } | undefined> {
  const socketFolder = lastSocketFolder(folder)
  return (await knock(socketFolder)) === 'answered' ? { socketFolder } : undefined
}

export async function requireNoOwner(folder: string, stop: AbortSignal): Promise<void> {
  const ownerIsGone = async (): Promise<boolean> => !(await findOwner(folder))
  if (!(await waitUntil(ownerIsGone, OWNER_PATIENCE_MS, stop))) throw inUse(folder)
}

/** Takes the folder for this process alone, and gives it a private place for sockets. */
export async function lockDataFolder(
  folder: string,
  stop: AbortSignal,
): Promise<{ socketFolder: string; release: () => Promise<void> }> {
  makeDataFolder(folder)
  await requireNoOwner(folder, stop)
  await breakDeadOwnersLock(folder)
  const unlock = await acquireLock(join(folder, 'lock'), {
    patienceMs: STALE_MS + 3000,
    waiting: 'Waiting for the lock that the last run left on the data folder…',
    stop,
  })
  if (!unlock) throw inUse(folder)

  removeSocketFolder(lastSocketFolder(folder))
  const socketFolder = makeSocketFolder()
  const beacon = createServer((socket) => socket.destroy()).listen(beaconIn(socketFolder))
  await once(beacon, 'listening')
  writeFileSync(ownerFile(folder), socketFolder)

  return {
    socketFolder,
    release: async () => {
      rmSync(ownerFile(folder), { force: true })
      await unlock()
      beacon.close()
      removeSocketFolder(socketFolder)
    },
  }
}

/**
 * A socket that refuses was left by a process of this machine that has died, so its lock need not go stale first. An
 * owner on another machine leaves no socket here. Of several that start at once, only one can remove the socket.
 */
async function breakDeadOwnersLock(folder: string): Promise<void> {
  const socketFolder = lastSocketFolder(folder)
  if ((await knock(socketFolder)) !== 'refused') return
  try {
    unlinkSync(beaconIn(socketFolder))
  } catch {
    return
  }
  rmSync(join(folder, 'lock'), { recursive: true, force: true })
}

function inUse(folder: string): SetupError {
  return new SetupError(
    `Another Presstime is using ${folder}, so stop it first or set PRESSTIME_DATA_DIR to another folder.`,
  )
}

function ownerFile(folder: string): string {
  return join(folder, 'owner')
}

/** Empty unless a process has the folder, or had it when it was killed. */
export function lastSocketFolder(folder: string): string {
  return existsSync(ownerFile(folder)) ? readFileSync(ownerFile(folder), 'utf8') : ''
}

function beaconIn(socketFolder: string): string {
  return `${socketFolder}/owner`
}

async function knock(socketFolder: string): Promise<'answered' | 'refused' | 'absent'> {
  if (!socketFolder) return 'absent'
  const socket = connect(beaconIn(socketFolder))
  return once(socket, 'connect')
    .then(
      () => 'answered' as const,
      // The queue of a paused owner's socket can fill.
      ({ code }: NodeJS.ErrnoException) =>
        code === 'EAGAIN' ? 'answered' : code === 'ECONNREFUSED' ? 'refused' : 'absent',
    )
    .finally(() => socket.destroy())
}
