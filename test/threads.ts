import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll } from 'vitest'
import { bundleThreads } from '@/bin/launcher/bundle-threads'
import { ROOT } from '@/bin/root.mjs'

/** Runs the pool's tasks in real threads, with the product's program unless another is named. */
export function useThreads(entry?: string): void {
  let folder = ''
  beforeAll(async () => {
    // The bundle finds some packages from its own address.
    const cache = join(ROOT, 'node_modules', '.cache')
    mkdirSync(cache, { recursive: true })
    folder = mkdtempSync(join(cache, 'threads-'))
    process.env.PRESSTIME_THREAD_PROGRAM = join(folder, 'program.mjs')
    await bundleThreads(process.env.PRESSTIME_THREAD_PROGRAM, entry)
  })
  afterAll(() => {
    delete process.env.PRESSTIME_THREAD_PROGRAM
    rmSync(folder, { recursive: true })
  })
}
