import { once } from 'node:events'
import { existsSync, readFileSync, rmSync, unlinkSync, writeFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { SetupError } from '@/lib/platform/config/settings'
import { makeSocketFolder, removeSocketFolder } from '@/lib/platform/db/embedded/socket-folder'
import { makeDataFolder } from './data-folder'
import { acquireLock, STALE_MS } from './lock'
import { waitUntil } from './wait-until'

/** How long to wait for an owner that has just been told to stop. */
const OWNER_PATIENCE_MS = 3000

/**
 * Finds the live process that owns a data folder. Its lock goes stale even if it is merely paused, so it also listens
 * on a socket, which the system answers for as long as the process lives.
 */
export async function findOwner(folder: string): Promise<{ socketFolder: string } | undefined> {
  const socketFolder = lastSocketFolder(folder)
  return (await probeOwner(socketFolder)) === 'answered' ? { socketFolder } : undefined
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
  const ownerSocket = createServer((socket) => socket.destroy()).listen(ownerSocketIn(socketFolder))
  await once(ownerSocket, 'listening')
  writeFileSync(ownerFile(folder), socketFolder)

  return {
    socketFolder,
    release: async () => {
      rmSync(ownerFile(folder), { force: true })
      await unlock()
      ownerSocket.close()
      removeSocketFolder(socketFolder)
    },
  }
}

/**
 * Removes a dead owner's lock without waiting for it to go stale. A socket that refuses was left by a dead process of
 * this machine, since an owner on another machine leaves none here. Of several that start at once, only one can remove
 * the socket.
 */
async function breakDeadOwnersLock(folder: string): Promise<void> {
  const socketFolder = lastSocketFolder(folder)
  if ((await probeOwner(socketFolder)) !== 'refused') return
  try {
    unlinkSync(ownerSocketIn(socketFolder))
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

/** The socket folder of the data folder's owner. Empty unless a process owns the folder, or did when it was killed. */
export function lastSocketFolder(folder: string): string {
  return existsSync(ownerFile(folder)) ? readFileSync(ownerFile(folder), 'utf8') : ''
}

function ownerSocketIn(socketFolder: string): string {
  return `${socketFolder}/owner`
}

async function probeOwner(socketFolder: string): Promise<'answered' | 'refused' | 'absent'> {
  if (!socketFolder) return 'absent'
  const socket = connect(ownerSocketIn(socketFolder))
  return once(socket, 'connect')
    .then(
      () => 'answered' as const,
      // The queue of a paused owner's socket can fill.
      ({ code }: NodeJS.ErrnoException) =>
        code === 'EAGAIN' ? 'answered' : code === 'ECONNREFUSED' ? 'refused' : 'absent',
    )
    .finally(() => socket.destroy())
}
