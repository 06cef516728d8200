import { readFileSync } from 'node:fs'
import { relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build, type Plugin } from 'esbuild'
import { ROOT } from '@/bin/root.mjs'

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

/** Compiles a program and its packages into a folder, so that a process starts in a fraction of the time that tsx takes. */
export async function compile(entry: string, outdir: string): Promise<void> {
  await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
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
}
