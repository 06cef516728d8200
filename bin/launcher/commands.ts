import nextEnv from '@next/env'
import type { Command } from 'commander'
import type { Settings } from '@/lib/config/settings'
import { prepareDatabaseClient } from '../bootstrap.mjs'
import { IS_PACKAGE } from '../root.mjs'
import { handOverToWorkingCopy } from './hand-over'
import { onNpmExit } from './parent.mjs'

/** `stop` aborts on Ctrl-C and the like. The settings are read on demand, since a build needs none. */
type Work = (stop: AbortSignal, settings: () => Settings) => Promise<void>

/** Modules load late, because the logger throws on a bad setting, and the commands over HTTP need none of them. */
export function addLocalCommands(program: Command): void {
  const serve =
    (dev: boolean): Work =>
    async (stop, settings) => {
      const options = { settings: settings(), dev, stop }
      await (await import('./launch')).launch(options)
    }
  program
    .command('start')
    .description('Set up what is missing, migrate, and serve the production build')
    .action(() => run('production', serve(false)))
  program
    .command('dev')
    .description('The same, with hot reload')
    .action(() => run('development', serve(true)))
  program
    .command('build')
    .description('Make the production build, if the source has changed')
    .action(() => run('production', async (stop) => (await import('./build')).buildIfChanged(stop)))
  program
    .command('migrate')
    .description('Apply pending migrations')
    .action(() =>
      run('production', async (stop, settings) => {
        const given = settings()
        await (await import('./database')).migrateOnly(given, stop)
      }),
    )
  program
    .command('reset-password <email>')
    .description("Print a one-time link that sets an account's password, and let it sign in again")
    .action((email: string) =>
      run('production', async (stop, settings) => {
        const given = settings()
        await (await import('./print-reset-link')).printResetLink(given, email, stop)
      }),
    )
}

/** It exits by force, since the operator's config module may have left something open. */
async function run(mode: 'production' | 'development', work: Work): Promise<never> {
  if (IS_PACKAGE) return handOverToWorkingCopy()
  prepareDatabaseClient()
  const { readSettings, SetupError } = await import('@/lib/config/settings')
  Object.assign(process.env, { NODE_ENV: mode })
  nextEnv.loadEnvConfig(process.cwd(), mode === 'development')
  const stop = stopSignal()
  try {
    await work(stop, readSettings)
  } catch (error) {
    if (stop.aborted && !(error instanceof SetupError)) process.exit(130)
    console.error(error instanceof SetupError ? error.message.replace(/\s*\n\s*/g, ' ').replace(/\.\.$/, '.') : error)
    process.exit(1)
  }
  process.exit(0)
}

/** A repeated signal changes nothing, because one Ctrl-C arrives twice: from the terminal, and again from npm. */
function stopSignal(): AbortSignal {
  const controller = new AbortController()
  const abort = (): void => controller.abort()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, abort)
  onNpmExit(abort)
  return controller.signal
}
