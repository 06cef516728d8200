import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { ROOT } from './root.mjs'

/**
 * Leaves the server's code out of the bundle. Its commands import it late, after a package has handed over to its
 * working copy.
 * @type {import('esbuild').Plugin}
 */
const withoutServer = {
  name: 'without-server',
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ kind, importer }) =>
      kind === 'dynamic-import' && !importer.startsWith(join(ROOT, 'bin', 'remote')) ? { external: true } : undefined,
    ),
}

// tsx does not resolve `@/` under node_modules, so a package brings its command line ready made.
await build({
  absWorkingDir: ROOT,
  entryPoints: ['bin/cli.ts'],
  outfile: 'dist/cli.mjs',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  plugins: [withoutServer],
})

// npm never packs this file from the top folder.
copyFileSync(join(ROOT, 'package-lock.json'), join(ROOT, 'dist', 'lock.json'))
