// Bundles the command line and prints where it is, for a launcher that would otherwise keep tsx's thread and esbuild's
// process for its whole life. It fails if the bundle is new and the checkout cannot be written to.
import { createHash, randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'esbuild'
import { bundleOptions } from './bundle-options.mjs'
import { ROOT } from './root.mjs'

/** Under node_modules, a bundle finds the packages that it leaves out. */
const BUNDLES = join(ROOT, 'node_modules', '.cache', 'presstime')

/** A launcher has loaded its bundle long before this, so the bundle of an earlier source may then go. */
const KEPT_MS = 86_400_000

const { outputFiles = [] } = await build({ ...bundleOptions('bin/cli.ts', BUNDLES), write: false })
const digest = createHash('sha256').update(outputFiles.map(({ hash }) => hash).join())
const folder = join(BUNDLES, digest.digest('hex').slice(0, 16))
try {
  if (!existsSync(folder)) store()
} catch (error) {
  // Of two that start together, the later one uses the other's bundle.
  if (!existsSync(folder)) throw error
}
process.stdout.write(join(folder, 'cli.mjs'))

/** @returns {void} */
function store() {
  const draft = join(BUNDLES, randomUUID())
  mkdirSync(draft, { recursive: true })
  try {
    for (const { path, contents } of outputFiles) writeFileSync(join(draft, basename(path)), contents, { flush: true })
    renameSync(draft, folder)
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
  for (const other of readdirSync(BUNDLES).map((name) => join(BUNDLES, name))) {
    if (Date.now() - statSync(other).mtimeMs > KEPT_MS) rmSync(other, { recursive: true, force: true })
  }
}
