import nextEnv from '@next/env'
import { readSettings, SetupError } from '@/lib/config/settings'
import { onNpmExit } from './launcher/parent.mjs'

interface Command {
  summary: string
  /** The names of the arguments that it requires. */
  takes?: string[]
  /** `stop` aborts on Ctrl-C and the like. Modules load late, because the logger throws on a bad setting. */
  run: (stop: AbortSignal, args: string[]) => Promise<void>
}

const COMMANDS: Record<string, Command> = {
  start: {
    summary: 'Set up what is missing, migrate, and serve the production build',
    run: (stop) => serve({ dev: false, stop }),
  },
  dev: {
    summary: 'The same, with hot reload',
    run: (stop) => serve({ dev: true, stop }),
  },
  build: {
    summary: 'Make the production build, if the source has changed',
    run: async (stop) => (await import('./launcher/build')).buildIfChanged(stop),
  },
  migrate: {
    summary: 'Apply pending migrations',
    run: async (stop) => {
      const settings = readSettings()
      await (await import('./launcher/database')).migrateOnly(settings, stop)
    },
  },
  'reset-password': {
    summary: "Print a one-time link that sets an account's password, and let it sign in again",
    takes: ['email'],
    run: async (stop, [email = '']) => {
      const settings = readSettings()
      await (await import('./launcher/print-reset-link')).printResetLink(settings, email, stop)
    },
  },
}

async function serve(options: { dev: boolean; stop: AbortSignal }): Promise<void> {
  const settings = readSettings()
  await (await import('./launcher/launch')).launch({ settings, ...options })
}

function usage(): string {
  const lines = Object.entries(COMMANDS).map(
    ([name, { summary, takes = [] }]) =>
      `  ${[name, ...takes.map((each) => `<${each}>`)].join(' ').padEnd(24)}${summary}`,
  )
  return [
    'Usage: presstime <command>',
    '',
    ...lines,
    '',
    'Settings are environment variables: see docs/configuration.md.',
  ].join('\n')
}

/** A repeated signal changes nothing, because one Ctrl-C arrives twice: from the terminal, and again from npm. */
function stopSignal(): AbortSignal {
  const controller = new AbortController()
  const abort = (): void => controller.abort()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, abort)
  onNpmExit(abort)
  return controller.signal
}

async function main([name = '', ...extra]: string[]): Promise<number> {
  if ([name, ...extra].includes('--help')) {
    console.log(usage())
    return 0
  }
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined
  if (!command || extra.length !== (command.takes?.length ?? 0)) {
    console.error(usage())
    return 2
  }

  Object.assign(process.env, { NODE_ENV: name === 'dev' ? 'development' : 'production' })
  nextEnv.loadEnvConfig(process.cwd(), name === 'dev')
  const stop = stopSignal()
  try {
    await command.run(stop, extra)
    return 0
  } catch (error) {
    if (stop.aborted && !(error instanceof SetupError)) return 130
    console.error(error instanceof SetupError ? error.message.replace(/\s*\n\s*/g, ' ').replace(/\.\.$/, '.') : error)
    return 1
  }
}

// The operator's config module may have left something open.
process.exit(await main(process.argv.slice(2)))
