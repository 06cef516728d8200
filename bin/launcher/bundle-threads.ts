import { basename, dirname, join } from 'node:path'
import { ROOT } from '@/bin/root.mjs'

export const THREAD_PROGRAM = join(ROOT, '.next', 'threads', 'thread-program.mjs')

/** Bundles the program of the pool's threads with its packages, so that a thread starts by reading a few files. */
export async function bundleThreads(outfile = THREAD_PROGRAM, entry = 'lib/api/thread-program.ts'): Promise<void> {
  const { build, stop } = await import('esbuild')
  await build({
    absWorkingDir: ROOT,
    entryPoints: { [basename(outfile, '.mjs')]: entry },
    outdir: dirname(outfile),
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
    minifyWhitespace: true,
    // Two are loaded from their own files, and the last exists only in Next.js's bundle.
    external: ['@prisma/client', 'piscina', 'presstime-bundled-config'],
    banner: {
      js: `import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);`,
    },
    logLevel: 'error',
  }).finally(stop)
}
