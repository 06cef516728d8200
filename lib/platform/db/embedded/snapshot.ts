import { once } from 'node:events'
import { constants } from 'node:fs'
import { copyFile, mkdir, readdir, readFile, rm } from 'node:fs/promises'
import { connect, createServer, type Socket } from 'node:net'
import { join } from 'node:path'

/** Names the last checkpoint, from which a start replays the log. */
const CONTROL_FILE = 'global/pg_control'
const LOG_FOLDER = 'pg_wal'
const ATTEMPTS = 3

const copySocketIn = (socketFolder: string): string => `${socketFolder}/copy`

/** Tells the database's own process when a backup is copying its files, since it must not checkpoint or vacuum then. */
export async function listenForCopies(socketFolder: string): Promise<{ isCopying: () => boolean; close: () => void }> {
  const copiers = new Set<Socket>()
  const server = createServer((socket) => {
    copiers.add(socket.on('error', () => {}).once('close', () => copiers.delete(socket)))
    socket.resume().unref()
  })
  await once(server.listen(copySocketIn(socketFolder)), 'listening')
  return { isCopying: () => copiers.size > 0, close: () => void server.close() }
}

/**
 * Copies the files of a running database without taking its one session. The copy recovers as after a crash. The log is
 * copied last, so it holds a whole image of every page changed since the checkpoint, even one that was copied torn.
 */
export async function copyRunning(
  { folder, socketFolder }: { folder: string; socketFolder: string },
  copy: string,
  stop: AbortSignal,
): Promise<void> {
  // The connection pauses maintenance. It may fail, if the owner runs none or its sockets are out of reach.
  const copySignal = socketFolder ? connect(copySocketIn(socketFolder)).on('error', () => {}) : undefined
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      await rm(copy, { recursive: true, force: true })
      const control = await readFile(join(folder, CONTROL_FILE))
      await copyFolder(folder, copy, stop, LOG_FOLDER)
      await copyFolder(join(folder, LOG_FOLDER), join(copy, LOG_FOLDER), stop)
      // The control file changes after a restart, or a checkpoint that was already under way.
      if (control.equals(await readFile(join(folder, CONTROL_FILE)))) return
    }
    throw new Error('the database kept checkpointing or restarting')
  } finally {
    copySignal?.destroy()
  }
}

/** Skips a file that vanishes during the copy: it belonged to a table that replaying the log will drop. */
async function copyFolder(from: string, to: string, stop: AbortSignal, except?: string): Promise<void> {
  await mkdir(to, { mode: 0o700 })
  for (const entry of await readdir(from, { withFileTypes: true })) {
    stop.throwIfAborted()
    if (entry.name === except) continue
    const [source, target] = [join(from, entry.name), join(to, entry.name)]
    await (
      entry.isDirectory() ? copyFolder(source, target, stop) : copyFile(source, target, constants.COPYFILE_FICLONE)
    ).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error
    })
  }
}
