import { open, readdir, stat, statfs } from 'node:fs/promises'
import { join } from 'node:path'
import pMap from 'p-map'

/** The size of one file of the write-ahead log. PostgreSQL stops if it cannot make the next. */
const LEAST_FREE_BYTES = 16 * 2 ** 20

/** A file changed this recently may not be on the disk yet. Systems keep a write in memory for about half a minute. */
const UNSYNCED_FOR_MS = 600_000

/** Whether a folder's disk is too full for PostgreSQL. False where the system cannot tell. */
export function isDiskFull(folder: string): Promise<boolean> {
  return statfs(folder).then(
    ({ bavail, bsize }) => bavail * bsize < LEAST_FREE_BYTES,
    () => false,
  )
}

/**
 * Syncs the recently written files under a folder, which may be new, a copy, or the work of a program that never
 * synced.
 */
export async function syncRecentFiles(folder: string): Promise<void> {
  const paths = ['.', ...(await readdir(folder, { recursive: true }))].map((name) => join(folder, name))
  async function syncIfRecent(path: string): Promise<void> {
    if ((await stat(path)).ctimeMs > Date.now() - UNSYNCED_FOR_MS) await syncPath(path)
  }
  await pMap(paths, syncIfRecent, { concurrency: 16 })
}

/**
 * Syncs a file, or the names in a folder. Windows syncs only files, and only those open for writing. A folder that may
 * not be listed, or whose file system cannot sync folders, is skipped.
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
