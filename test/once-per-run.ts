import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { inject } from 'vitest'

/** A folder that `fill` fills when a test first needs it, and that every later test of the run finds ready. */
export async function oncePerRun(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(inject('scratch'), name)
  const draft = `${folder}.new`
  while (!existsSync(folder)) {
    // Only one of Vitest's processes can make the draft, and the others wait for it.
    if (!makeFolder(draft)) await sleep(100)
    else {
      try {
        if (!existsSync(folder)) await fill(draft).then(() => renameSync(draft, folder))
      } catch (error) {
        rmSync(draft, { recursive: true })
        throw error
      }
    }
  }
  return folder
}

/** False if the folder is there already. */
function makeFolder(path: string): boolean {
  try {
    mkdirSync(path)
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
    return false
  }
}
