import { accessSync, chmodSync, constants, mkdtempSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const MEMORY = '/dev/shm'

/** A run keeps about a gigabyte there at most. */
const LEAST_FREE_BYTES = 4 * 2 ** 30

/**
 * Moves the temporary folder of this process and its children into memory, where databases and repositories are far
 * cheaper to make and delete. It stays put if the system has no such place, or one that is small or runs no git hook.
 * Gives the function that deletes it.
 */
export function keepTemporaryFilesInMemory(): () => void {
  let folder: string | undefined
  const remove = () => void (folder && rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  try {
    const { bavail, bsize } = statfsSync(MEMORY)
    if (bavail * bsize < LEAST_FREE_BYTES) return remove
    folder = mkdtempSync(join(MEMORY, 'presstime-'))
    writeFileSync(join(folder, 'program'), '', { mode: 0o700 })
    accessSync(join(folder, 'program'), constants.X_OK)
    // PostgreSQL may run as another user.
    chmodSync(folder, 0o711)
    process.env.TMPDIR = folder
  } catch {
    remove()
  }
  return remove
}
