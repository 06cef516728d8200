import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT } from '@/bin/root.mjs'
import { messageOf } from '@/lib/platform/refusal'
import { onNpmExit } from './parent.mjs'
import { provideWorkingCopy } from './working-copy'

/** Runs this command line again from the package's working copy. It is the same process, so signals need no relay. */
export async function handOverToWorkingCopy(): Promise<never> {
  // Watched from here, because the working copy could not tell if npm had died before it was loaded.
  onNpmExit(() => process.kill(process.pid, 'SIGTERM'))
  await import(pathToFileURL(join(workingCopy(), 'bin', 'presstime.mjs')).href)
  process.exit()
}

function workingCopy(): string {
  try {
    return provideWorkingCopy(ROOT, process.cwd(), install)
  } catch (error) {
    console.error(`Presstime could not set itself up in ${join(process.cwd(), '.presstime')}: ${messageOf(error)}.`)
    process.exit(1)
  }
}

function install(folder: string): void {
  console.error('Installing the server in .presstime, which happens once for each release…')
  const command = 'npm ci --omit=dev --include=optional --ignore-scripts --prefer-offline --no-audit --no-fund'
  const { status } = spawnSync(`${command} --loglevel=error`, { cwd: folder, shell: true, stdio: ['ignore', 2, 2] })
  if (status !== 0) throw new Error('its packages could not be installed, for the reason that npm gives above')
}
