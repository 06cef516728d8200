import { once } from 'node:events'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { SetupError } from '@/lib/config/settings'
import { makeSocketFolder, removeSocketFolder } from '@/lib/db/embedded-socket'
import { makeDataFolder } from './data-folder'
import { acquireLock, STALE_MS } from './lock'
import { waitUntil } from './wait-until'

/** Enough for a copy that was just told to stop. */
const OWNER_PATIENCE_MS = 3000

/**
 * Takes the folder for this process alone, and gives it a private place for sockets. The lock goes stale when its owner
 * is merely paused or deep in a query, so the owner also listens on a socket, which the system answers while it lives.
 */
export async function lockDataFolder(
  folder: string,
  stop: AbortSignal,
): Promise<{ socketFolder: string; release: () => Promise<void> }> {
  makeDataFolder(folder)
  const inUse = new SetupError(
    `Another Presstime is using ${folder}, so stop it first or set PRESSTIME_DATA_DIR to another folder.`,
  )
  const ownerFile = join(folder, 'owner')
  const lastSocketFolder = (): string => (existsSync(ownerFile) ? readFileSync(ownerFile, 'utf8') : '')
  const ownerIsGone = async (): Promise<boolean> => !(await answers(lastSocketFolder()))

  if (!(await waitUntil(ownerIsGone, OWNER_PATIENCE_MS, stop))) throw inUse
  const unlock = await acquireLock(join(folder, 'lock'), {
    patienceMs: STALE_MS + 3000,
    waiting: 'Waiting for the lock that the last run left on the data folder…',
    stop,
  })
  if (!unlock) throw inUse

  removeSocketFolder(lastSocketFolder())
  const socketFolder = makeSocketFolder()
  const beacon = createServer((socket) => socket.destroy()).listen(beaconIn(socketFolder))
  await once(beacon, 'listening')
  writeFileSync(ownerFile, socketFolder)

  return {
    socketFolder,
    release: async () => {
      rmSync(ownerFile, { force: true })
      await unlock()
      beacon.close()
      removeSocketFolder(socketFolder)
    },
  }
}

function beaconIn(socketFolder: string): string {
  return `${socketFolder}/owner`
}

async function answers(socketFolder: string): Promise<boolean> {
  if (!socketFolder) return false
  const socket = connect(beaconIn(socketFolder))
  return once(socket, 'connect')
    .then(
      () => true,
      // The queue of a paused owner's socket can fill.
      (error: NodeJS.ErrnoException) => error.code === 'EAGAIN',
    )
    .finally(() => socket.destroy())
}
