import { fork } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { ROOT } from '@/bin/root.mjs'
import { SetupError } from '@/lib/platform/config/settings'
import { bundleThreads } from './bundle-threads'
import { acquireLock } from './lock'
import { sourceHash } from './source-hash'

const STAMP = join(ROOT, '.next', 'source-hash')

/** Holds the build's lock, because Next.js empties the rest of `.next` when a build begins. */
const CACHE_FOLDER = join(ROOT, '.next', 'cache')

/** Instances that start together from one checkout take turns, and the later ones find the build done. */
export async function buildIfChanged(stop: AbortSignal): Promise<void> {
  stop.throwIfAborted()
  if (isBuilt(sourceHash(ROOT))) return

  mkdirSync(CACHE_FOLDER, { recursive: true })
  const unlock = await acquireLock(join(CACHE_FOLDER, 'build.lock'), {
    patienceMs: Infinity,
    waiting: 'Waiting for another build…',
    stop,
  })
  try {
    const hash = sourceHash(ROOT)
    if (isBuilt(hash)) return
    rmSync(STAMP, { force: true })
    await build(stop)
    await bundleThreads()
    writeFileSync(STAMP, hash)
  } finally {
    await unlock?.()
  }
}

function isBuilt(hash: string): boolean {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === hash
}

export async function build(stop: AbortSignal): Promise<void> {
  console.log('Building Presstime, which takes a minute or so and happens only when its source has changed…')
  const child = fork(join(ROOT, 'bin/launcher/next-build.mjs'), ['build'], {
    cwd: ROOT,
    execArgv: [],
    // Every ETag depends on it, so that no cache keeps a page as an earlier release drew it.
    env: { ...process.env, PRESSTIME_SOURCE_HASH: sourceHash(ROOT) },
    signal: stop,
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  })
  const [output] = await Promise.all([child.stdout && text(child.stdout), once(child, 'exit')])
  stop.throwIfAborted()
  if (child.exitCode === 0) return
  console.error(output)
  throw new SetupError(
    child.signalCode
      ? `The build was ended by ${child.signalCode}, perhaps for want of memory.`
      : 'The build failed, for the reason above.',
  )
}
