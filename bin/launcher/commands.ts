import nextEnv from '@next/env'
import type { Command } from 'commander'
import type { Settings } from '@/lib/platform/config/settings'
import { handOverToWorkingCopy } from './hand-over'
import { surviveLostOutput } from './output.mjs'
import { onNpmExit } from './parent.mjs'
import { prepareDatabaseClient } from '../bootstrap.mjs'
import { IS_PACKAGE } from '../root.mjs'

type Mode = 'production' | 'development'

/** `stop` aborts on Ctrl-C and the like. `operand` is what follows the command's name, if it takes anything. */
type Work = (settings: Settings, stop: AbortSignal, operand: string) => Promise<void>

/**
 * Adds the server's commands. They import their modules late: the logger throws on a bad setting, and the commands over
 * HTTP need none of them.
 */
export function addLocalCommands(program: Command): void {
  function add(usage: string, description: string, work: Work, mode: Mode = 'production'): void {
    program
      .command(usage)
      .description(description)
      .action((operand: string) => run(mode, (stop, readSettings) => work(readSettings(), stop, operand)))
  }

  add('start', 'Set up what is missing, migrate, and serve the production build', async (settings, stop) =>
    (await import('./launch')).launch(settings, stop, { dev: false }),
  )
  add(
    'dev',
    'The same, with hot reload',
    async (settings, stop) => (await import('./launch')).launch(settings, stop, { dev: true }),
    'development',
  )
  // A build needs no settings.
  program
    .command('build')
    .description('Make the production build, if the source has changed')
    .action(() => run('production', async (stop) => (await import('./build')).buildIfChanged(stop)))
  add('build-for-vercel', 'Check the settings, build, and migrate unless this is a preview', async (settings, stop) =>
    (await import('./build-for-vercel')).buildForVercel(settings, stop),
  )
  program
    .command('migrate')
    .description('Apply pending migrations')
    .option('--pause', 'Also pause every workspace, for a database that was restored by other means')
    .action(({ pause = false }: { pause?: boolean }) =>
      run('production', async (stop, readSettings) =>
        (await import('./database')).migrateOnly(readSettings(), stop, { pause }),
      ),
    )
  add('backup <file>', 'Write the whole database to a file', async (settings, stop, file) =>
    (await import('./backups')).backUpTo(settings, file, stop),
  )
  program
    .command('restore <file>')
    .description('Load a backup into an empty database, and leave every workspace paused')
    .option('--resume', 'Pause nothing, as for a move to another database')
    .action((file: string, { resume = false }: { resume?: boolean }) =>
      run('production', async (stop, readSettings) =>
        (await import('./backups')).restoreFrom(readSettings(), file, stop, { resume }),
      ),
    )
  add(
    'reset-password <email>',
    "Print a one-time link that sets an account's password, and let it sign in again",
    async (settings, stop, email) => (await import('./print-reset-link')).printResetLink(settings, email, stop),
  )
}

/** Runs a command and then exits explicitly, since the operator's config module may have left something open. */
async function run(
  mode: Mode,
  work: (stop: AbortSignal, readSettings: () => Settings) => Promise<void>,
): Promise<never> {
  if (IS_PACKAGE) return handOverToWorkingCopy()
  surviveLostOutput()
  prepareDatabaseClient()
  const { readSettings, SetupError } = await import('@/lib/platform/config/settings')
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

/** Aborts on a signal to stop. A repeat is ignored, because one Ctrl-C arrives twice: from the terminal, and from npm. */
function stopSignal(): AbortSignal {
  const controller = new AbortController()
  const abort = (): void => controller.abort()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, abort)
  onNpmExit(abort)
  return controller.signal
}
