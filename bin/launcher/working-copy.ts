import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'
import { packageEntries, packageHash } from './source-hash'

const COPIES = '.presstime'
const DRAFT = 'draft-'
const SERVED = '.served'
const ABANDONED_MS = 3_600_000

/**
 * Gives a copy of the installed package that is laid out as a checkout, in `.presstime` in the working folder.
 * Under node_modules, tsx, Next.js and Tailwind all treat sources differently, and neither our lock file nor our
 * overrides apply. Each release has a copy of its own, so an upgrade builds anew and leaves a running server's files be.
 */
export function provideWorkingCopy(source: string, workingFolder: string, install: (folder: string) => void): string {
  if (workingFolder.split(sep).includes('node_modules')) throw new Error('the working folder is inside node_modules')
  const copies = join(workingFolder, COPIES)
  const copy = join(copies, packageHash(source).slice(0, 16))
  if (existsSync(copy)) return copy

  mkdirSync(copies, { recursive: true })
  // Tailwind obeys .gitignore too, and with a bare `*` would find no class in the copy.
  writeFileSync(join(copies, '.gitignore'), '/*\n')
  removeOld(copies)
  // Only its maker could read a folder from mkdtemp, and an image is often built by root and run by another user.
  const draft = join(copies, DRAFT + crypto.randomUUID())
  try {
    mkdirSync(draft)
    for (const name of packageEntries(source)) cpSync(join(source, name), join(draft, name), { recursive: true })
    copyFileSync(join(source, 'dist', 'lock.json'), join(draft, 'package-lock.json'))
    install(draft)
    renameSync(draft, copy)
  } catch (error) {
    // Of two processes that start together, the later one uses the other's copy.
    if (!existsSync(copy)) throw error
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
  return copy
}

/** Notes that a server runs from this copy, which an upgrade must then leave be. A checkout needs no note. */
export function markServing(copy: string): void {
  if (basename(dirname(copy)) !== COPIES) return
  try {
    writeFileSync(join(copy, SERVED), new Date().toISOString())
  } catch (error) {
    // A copy that was built into an image is read-only or another user's, and can still be served.
    if (!['EROFS', 'EPERM', 'EACCES'].includes(String((error as NodeJS.ErrnoException).code))) throw error
  }
}

/**
 * Removes all working copies but the last served, or else the newest, which may still be running and makes a downgrade
 * quick.
 */
function removeOld(copies: string): void {
  const changedAt = (path: string): number => statSync(join(copies, path), { throwIfNoEntry: false })?.mtimeMs ?? 0
  const names = readdirSync(copies).filter((name) => name !== '.gitignore')
  const superseded = names
    .filter((name) => !name.startsWith(DRAFT))
    .sort((a, b) => changedAt(join(b, SERVED)) - changedAt(join(a, SERVED)) || changedAt(b) - changedAt(a))
    .slice(1)
  const abandoned = names.filter((name) => name.startsWith(DRAFT) && Date.now() - changedAt(name) > ABANDONED_MS)
  for (const name of [...superseded, ...abandoned]) rmSync(join(copies, name), { recursive: true, force: true })
}
