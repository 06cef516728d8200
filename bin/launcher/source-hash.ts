import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync, type Stats } from 'node:fs'
import { join } from 'node:path'

const FOLDERS = ['app', 'components', 'cron', 'lib', 'public']
const TOP_FILES =
  /^(package(-lock)?\.json|tsconfig\.json|(next|postcss)\.config\.\w+|(instrumentation|proxy|auth)[\w-]*\.ts)$/
const TESTS = /\.test\.tsx?$/

/** Hashes the sources of the production build. Dates do not count, so a copy or a checkout keeps its build. */
export function sourceHash(root: string): string {
  const entries = readdirSync(root).filter((name) => FOLDERS.includes(name) || TOP_FILES.test(name))
  return hashOf(root, entries)
}

/** Hashes all of an installed package, since two builds from git may share a version number. */
export function packageHash(root: string): string {
  return hashOf(root, packageEntries(root))
}

/** The files and folders that a package came with. */
export function packageEntries(root: string): string[] {
  return readdirSync(root).filter((name) => name !== 'node_modules')
}

function hashOf(root: string, entries: string[]): string {
  const statOf = (path: string): Stats | undefined => statSync(join(root, path), { throwIfNoEntry: false })
  const inside = (folder: string): string[] =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file))
  const files = entries
    .flatMap((name) => (statOf(name)?.isDirectory() ? inside(name) : name))
    .filter((file) => !TESTS.test(file) && statOf(file)?.isFile())
    .sort()

  const hash = createHash('sha256')
  for (const file of files) hash.update(`\0${file}\0`).update(readFileSync(join(root, file)))
  return hash.digest('hex')
}
