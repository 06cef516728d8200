import { createHash, randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build, stop } from 'esbuild'
import { ROOT } from './root.mjs'

/** Under node_modules, a bundle finds the packages that it leaves out. */
const BUNDLES = join(ROOT, 'node_modules', '.cache', 'presstime')

const PARENT = join(ROOT, 'bin', 'launcher', 'parent.mjs')

/** A launcher has loaded its bundle long before this, so the bundle of an earlier source may then go. */
const KEPT_MS = 86_400_000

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
    // All but the last find files of their own, and that exists only in Next.js's bundle.
    external: ['next', '@next/env', 'tsx', 'esbuild', 'piscina', 'sharp', '@prisma/client', 'presstime-bundled-config'],
    banner: {
      js: `import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url)`,
    },
    plugins: [keepAddresses, shareParent],
    logLevel: 'error',
  }
}

/**
 * Bundles the command line, for a launcher that would otherwise keep tsx's thread and esbuild's process for its whole life.
 * @returns {Promise<string | undefined>} The program, unless it is new and the checkout cannot be written to.
 */
export async function compileCommand() {
  const { outputFiles = [] } = await build({ ...bundleOptions('bin/cli.ts', BUNDLES), write: false }).finally(stop)
  const digest = createHash('sha256').update(outputFiles.map(({ hash }) => hash).join())
  const folder = join(BUNDLES, digest.digest('hex').slice(0, 16))
  try {
    if (!existsSync(folder)) store(folder, outputFiles)
  } catch {
    // Of two that start together, the later one uses the other's bundle.
    if (!existsSync(folder)) return undefined
  }
  return join(folder, 'cli.mjs')
}

/**
 * @param {string} folder
 * @param {import('esbuild').OutputFile[]} files
 * @returns {void}
 */
function store(folder, files) {
  const draft = join(BUNDLES, randomUUID())
  mkdirSync(draft, { recursive: true })
  try {
    for (const { path, contents } of files) writeFileSync(join(draft, basename(path)), contents, { flush: true })
    renameSync(draft, folder)
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
  for (const other of readdirSync(BUNDLES).map((name) => join(BUNDLES, name))) {
    if (Date.now() - statSync(other).mtimeMs > KEPT_MS) rmSync(other, { recursive: true, force: true })
  }
}
