import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build, type Plugin } from 'esbuild'
import { ROOT } from '@/bin/root.mjs'
import type { Removable } from '@/test/template'

/** Presstime's modules find migrations, threads and the root folder from their own address, so each keeps that in a bundle. */
const keepAddresses: Plugin = {
  name: 'keep-addresses',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.(ts|mjs)$/ }, ({ path }) => {
      const text = relative(ROOT, path).includes('node_modules') ? '' : readFileSync(path, 'utf8')
      if (!text.includes('import.meta.url')) return undefined
      return { contents: text.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))), loader: 'default' }
    }),
}

/** Compiles the `presstime` command, so that an app starts without tsx. Under node_modules, it finds the packages. */
export async function bundleLauncher(): Promise<{ program: string } & Removable> {
  const cache = join(ROOT, 'node_modules', '.cache')
  mkdirSync(cache, { recursive: true })
  const outdir = mkdtempSync(join(cache, 'presstime-launcher-'))
  await build({
    absWorkingDir: ROOT,
    entryPoints: ['bin/cli.ts'],
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    external: ['next', '@next/env', 'tsx', '@prisma/client', 'presstime-bundled-config'],
    banner: {
      js: `import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url)`,
    },
    plugins: [keepAddresses],
    logLevel: 'error',
  })
  return { program: join(outdir, 'cli.mjs'), remove: async () => rmSync(outdir, { recursive: true }) }
}
