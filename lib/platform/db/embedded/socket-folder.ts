import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'

const PREFIX = 'presstime-socket-'

/** macOS allows a socket's path 103 bytes, and ours add about 40 to the temporary folder's. */
const LONGEST_BASE = 60

/** A place for sockets that only this user can reach. The data folder's path may be too long, or on a network drive. */
export function makeSocketFolder(): string {
  if (process.platform === 'win32') return `//./pipe/${PREFIX}${randomUUID()}`
  return mkdtempSync(join(Buffer.byteLength(tmpdir()) <= LONGEST_BASE ? tmpdir() : '/tmp', PREFIX))
}

/** Removes a socket folder, unless the path is not one that `makeSocketFolder` could have given. */
export function removeSocketFolder(folder: string): void {
  if (process.platform !== 'win32' && basename(folder).startsWith(PREFIX))
    rmSync(folder, { recursive: true, force: true })
}

/** The socket's path, under the name that `pg` looks for in the folder that a URL gives as its host. */
export function databaseSocketIn(socketFolder: string): string {
  return `${socketFolder}/.s.PGSQL.5432`
}

export function databaseUrlIn(socketFolder: string): string {
  return `postgresql://postgres@localhost:5432/postgres?host=${encodeURIComponent(socketFolder)}`
}
