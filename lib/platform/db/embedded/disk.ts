import { open, readdir, stat, statfs } from 'node:fs/promises'
import { join } from 'node:path'
import pMap from 'p-map'

/** One file of PostgreSQL's log, which it cannot go on without. */
const LEAST_FREE_BYTES = 16 * 2 ** 20

/** Well past the half minute for which systems keep a write in memory. */
const UNSYNCED_FOR_MS = 600_000

/** False where the system cannot tell. */
export function isDiskFull(folder: string): Promise<boolean> {
  return statfs(folder).then(
    ({ bavail, bsize }) => bavail * bsize < LEAST_FREE_BYTES,
    () => false,
  )
}

/** Puts on the disk whatever was lately written under a folder: by its making, a copy, or a program that never synced. */
export async function syncRecentFiles(folder: string): Promise<void> {
  const paths = ['.', ...(await readdir(folder, { recursive: true }))].map((name) => join(folder, name))
  async function syncIfRecent(path: string): Promise<void> {
    if ((await stat(path)).ctimeMs > Date.now() - UNSYNCED_FOR_MS) await syncPath(path)
  }
  await pMap(paths, syncIfRecent, { concurrency: 16 })
}

/**
 * For a folder, this makes the names in it last. Windows syncs only files, and only those open for writing. A folder that
 * may not be listed, or whose file system syncs none, is left to the system.
 */
export async function syncPath(path: string): Promise<void> {
  const isFolder = (await stat(path)).isDirectory()
  if (isFolder && process.platform === 'win32') return
  await open(path, isFolder ? 'r' : 'r+')
    .then((handle) => handle.sync().finally(() => handle.close()))
    .catch((error: NodeJS.ErrnoException) => {
      if (!isFolder || (error.code !== 'EACCES' && error.code !== 'EINVAL')) throw error
    })
}
