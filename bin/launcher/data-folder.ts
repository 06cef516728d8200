import { randomBytes, randomUUID } from 'node:crypto'
import { accessSync, constants, existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { SetupError } from '@/lib/platform/config/settings'
import { messageOf } from '@/lib/platform/refusal'

export function makeDataFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    accessSync(folder, constants.W_OK)
  } catch (error) {
    throw new SetupError(`PRESSTIME_DATA_DIR must name a folder that Presstime can write to: ${messageOf(error)}.`)
  }
}

/**
 * Reads the data folder's `AUTH_SECRET`, which it generates the first time. Instances that share the folder get the
 * same.
 */
export function readAuthSecret(folder: string): string {
  const file = join(folder, 'auth-secret')
  if (!existsSync(file)) {
    try {
      makeDataFolder(folder)
      createWhole(file, randomBytes(32).toString('base64url'))
    } catch (error) {
      throw new SetupError(`Set AUTH_SECRET, because a generated one could not be saved: ${messageOf(error)}.`)
    }
  }
  const secret = readFileSync(file, 'utf8').trim()
  if (!secret) throw new SetupError(`${file} is empty, so delete it to have a new secret generated.`)
  return secret
}

/** Creates a file atomically. A hard link appears whole and replaces nothing, so the first of two writers wins. */
function createWhole(file: string, content: string): void {
  const draft = `${file}.${randomUUID()}`
  writeFileSync(draft, content, { mode: 0o600, flush: true })
  try {
    linkSync(draft, file)
  } catch (error) {
    if (!existsSync(file)) throw error
  } finally {
    rmSync(draft)
  }
}
