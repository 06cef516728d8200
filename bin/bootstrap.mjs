import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
// Imported before the install, so that it notes the parent processes while they are still alive.
import './launcher/parent.mjs'
import { IS_PACKAGE, ROOT } from './root.mjs'

/**
 * Installs what is missing, then runs a TypeScript file. Until then there may be nothing but Node.
 * An installed package has only its command line to run, which bin/prepare.mjs has compiled.
 * @param {string} entry
 * @param {{ devDependencies: boolean, compiled?: boolean }} needs  `compiled` runs the command line from a bundle. Either
 *   gets the database client generated first.
 * @returns {Promise<void>}
 */
export async function bootstrap(entry, { devDependencies, compiled = false }) {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Presstime needs Node 20.19 or newer, and this is ${process.version}.`)

  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' })
  if (IS_PACKAGE) return void (await import(new URL('../dist/cli.mjs', import.meta.url).href))
  if (!isInstalled(devDependencies)) install()
  if (devDependencies || compiled) prepareDatabaseClient()

  const program = compiled && compile()
  if (program) return void (await import(pathToFileURL(program).href))

  const { register } = await import('tsx/esm/api')
  register({ tsconfig: join(ROOT, 'tsconfig.json') })
  await import(entry)
}

/**
 * Generates Prisma's client, if it is missing or out of date.
 * @returns {void}
 */
export function prepareDatabaseClient() {
  if (!isGenerated()) generate()
}

/**
 * Whether the locked packages are installed. npm writes its record last, so an interrupted install counts as missing.
 * @param {boolean} devDependencies
 * @returns {boolean}
 */
function isInstalled(devDependencies) {
  const installed = lockedPackages('node_modules/.package-lock.json')
  return Object.entries(lockedPackages('package-lock.json'))
    .filter(([path, { dev, optional, devOptional }]) => path && !optional && !devOptional && (devDependencies || !dev))
    .every(([path, { version }]) => installed[path]?.version === version)
}

/**
 * @param {string} file
 * @returns {Record<string, { version: string, dev?: true, optional?: true, devOptional?: true }>}
 */
function lockedPackages(file) {
  return JSON.parse(read(file) || '{}').packages ?? {}
}

/** @returns {void} */
function install() {
  console.error('Installing packages…')
  const command = 'npm install --include=dev --no-save --no-audit --no-fund --loglevel=error'
  const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: ['ignore', 2, 2] })
  if (status !== 0) fail('The packages could not be installed, for the reason that npm gives above.')
}

/**
 * Whether Prisma's client is current, judged by its own copy of the schema and of Prisma's version.
 * @returns {boolean}
 */
function isGenerated() {
  const client = read('lib/platform/db/generated/internal/class.ts')
  const { version } = createRequire(import.meta.url)('@prisma/client/package.json')
  return [read('prisma/schema.prisma'), version].every((text) => client.includes(JSON.stringify(text)))
}

/**
 * Bundles the command line in a process of its own, which takes esbuild's memory with it.
 * @returns {string} The program. Empty if there is none, and tsx is to run the source or say what is wrong with it.
 */
function compile() {
  const { status, stdout } = spawnSync(process.execPath, [join(ROOT, 'bin/compile-command.mjs')], { encoding: 'utf8' })
  return status === 0 ? stdout : ''
}

/** @returns {void} */
function generate() {
  const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js')
  // Generating never runs the schema engine, yet tries to download it unless told where it is.
  const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath }
  const { status, stderr } = spawnSync(process.execPath, [prisma, 'generate'], { cwd: ROOT, env, encoding: 'utf8' })
  if (status !== 0)
    fail(`${stderr}\nThe database client could not be generated, for the reason that Prisma gives above.`)
}

/**
 * @param {string} file
 * @returns {string} Empty if there is no such file.
 */
function read(file) {
  return existsSync(join(ROOT, file)) ? readFileSync(join(ROOT, file), 'utf8') : ''
}

/**
 * @param {string} sentence
 * @returns {never}
 */
function fail(sentence) {
  console.error(sentence)
  process.exit(1)
}
