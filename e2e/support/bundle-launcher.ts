import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '@/bin/root.mjs'
import { compile } from '@/test/compile'
import type { Removable } from '@/test/template'

/** Compiles the `presstime` command, so that an app starts without tsx. Under node_modules, it finds the packages. */
export async function bundleLauncher(): Promise<{ program: string } & Removable> {
  const cache = join(ROOT, 'node_modules', '.cache')
  mkdirSync(cache, { recursive: true })
  const outdir = mkdtempSync(join(cache, 'presstime-launcher-'))
  await compile('bin/cli.ts', outdir)
  return { program: join(outdir, 'cli.mjs'), remove: async () => rmSync(outdir, { recursive: true }) }
}
