import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT } from './root.mjs'

const PARENT = join(ROOT, 'bin', 'launcher', 'parent.mjs')

/**
 * Presstime's modules find migrations, threads and the root folder from their own address, so each keeps that in a bundle.
 * @type {import('esbuild').Plugin}
 */
const keepAddresses = {
  name: 'keep-addresses',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.(ts|mjs)$/ }, ({ path }) => {
      const text = relative(ROOT, path).includes('node_modules') ? '' : readFileSync(path, 'utf8')
      if (!text.includes('import.meta.url')) return undefined
      return { contents: text.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))), loader: 'default' }
    }),
}

/**
 * bootstrap.mjs has loaded this module already, and a second copy would note the parent processes too late.
 * @type {import('esbuild').Plugin}
 */
const shareParent = {
  name: 'share-parent',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\..*\/parent\.mjs$/ }, ({ path, resolveDir }) =>
      join(resolveDir, path) === PARENT ? { path: pathToFileURL(PARENT).href, external: true } : undefined,
    ),
}

/**
 * esbuild's options for a program with its packages, which starts in a fraction of the time and memory that tsx takes.
 * @param {string} entry
 * @param {string} outdir
 * @returns {import('esbuild').BuildOptions}
 */
export function bundleOptions(entry, outdir) {
  return {
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    // V8 keeps each file's text, at two bytes a character if even a comment is not in Latin-1.
    minifyWhitespace: true,
    legalComments: 'none',
    lineLimit: 200,
    // All but the last find files of their own, and that exists only in Next.js's bundle.
    external: ['next', '@next/env', 'tsx', 'esbuild', 'piscina', 'sharp', '@prisma/client', 'presstime-bundled-config'],
    banner: {
      js: `import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);`,
    },
    plugins: [keepAddresses, shareParent],
    logLevel: 'error',
  }
}
