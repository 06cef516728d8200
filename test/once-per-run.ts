import { existsSync, mkdtempSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { inject } from 'vitest'

/** A folder that `fill` fills when a test first needs it, and that every later test of the run finds ready. */
export async function oncePerRun(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(inject('scratch'), name)
  if (existsSync(folder)) return folder
  const draft = mkdtempSync(`${folder}-`)
  await fill(draft)
  try {
    renameSync(draft, folder)
  } catch (error) {
    // Another of Vitest's processes may have finished first.
    if (!existsSync(folder)) throw error
  }
  return folder
}
