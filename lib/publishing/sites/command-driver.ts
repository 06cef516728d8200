import { lstat, mkdir, mkdtemp, readdir, readlink, rename, rm, symlink } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { CommandBuild } from '@/lib/platform/config/site-config'
import { BuiltSiteError, type BuildRequest, type Driver } from './driver'
import { runCommand } from './run-command'

const RELEASE = /^\d{8}T\d{9}Z-[0-9a-f]{12}$/
const PENDING = '.next-'
const CHECKOUT = '.checkout-'

/**
 * Builds into `releasesDir/<name>`, beside a link `.next-<name>` to it, and activates by renaming that link to `current`.
 * Each activation first deletes older builds' links, so a worker that wakes late has none left to rename.
 */
export function commandDriver(options: CommandBuild): Driver {
  const at = (name: string): string => join(/* turbopackIgnore: true */ options.releasesDir, name)
  const current = (): Promise<string | null> =>
    unlessMissing(readlink(at('current')).then((target) => basename(target)))
  const remove = (name: string): Promise<void> => rm(at(name), { recursive: true, force: true, maxRetries: 3 })

  async function make({ name, commit, checkout, log, signal }: BuildRequest): Promise<void> {
    await mkdir(at(''), { recursive: true })
    // On the same file system as the release, so that it appears whole or not at all.
    const cwd = await mkdtemp(at(CHECKOUT))
    try {
      await checkout(cwd)
      await runCommand(options.command, { cwd, env: { ...options.env, PRESSTIME_COMMIT: commit }, log, signal })
      const output = join(/* turbopackIgnore: true */ cwd, options.outputDir)
      if (!(await unlessMissing(lstat(output)))?.isDirectory()) {
        throw new BuiltSiteError(`The build command made no folder "${options.outputDir}". Check outputDir.`)
      }
      await remove(PENDING + name)
      await symlink(name, at(PENDING + name))
      await rename(output, at(name))
    } finally {
      await remove(basename(cwd))
    }
  }

  return {
    async build(request) {
      if (!(await unlessMissing(lstat(at(request.name))))) await make(request)
      return request.name
    },

    async activate(name) {
      const older = (await readdir(at(''))).filter((each) => each.startsWith(PENDING) && each < PENDING + name)
      await Promise.all(older.map(remove))
      if ((await current()) === name) return
      if ((await unlessMissing(lstat(at(name)).then(() => rename(at(PENDING + name), at('current'))))) === null) {
        throw new BuiltSiteError(`The release ${name} is gone from releasesDir, or a newer one has replaced it.`)
      }
    },

    async prune(pending) {
      const names = (await unlessMissing(readdir(at('')))) ?? []
      const serving = await current()
      const unused = names.filter((name) => RELEASE.test(name) && name !== serving && !pending.includes(name))
      // A release that still has its link was never served, and may hold pages that were withdrawn.
      const unserved = unused.filter((name) => names.includes(PENDING + name))
      const old = unused
        .filter((name) => !unserved.includes(name))
        .sort()
        .reverse()
        .slice(options.keep)
      const leftovers = names.filter((name) => name.startsWith(CHECKOUT))
      for (const name of [...unserved, ...unserved.map((each) => PENDING + each), ...old, ...leftovers])
        await remove(name)
    },
  }
}

function unlessMissing<Result>(work: Promise<Result>): Promise<Result | null> {
  return work.catch((error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? null : Promise.reject(error)))
}
