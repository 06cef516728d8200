import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { join } from 'node:path'
import { ROOT } from '@/bin/root.mjs'

export type Env = Record<string, string | undefined>

/** Node's options for a process that ends before optimizing its code, or validating all of its WebAssembly, would pay. */
export const SHORT_LIVED = ['--no-opt', '--liftoff-only', '--wasm-lazy-validation', '--min-semi-space-size=16']

export interface Launcher {
  /** Also the id of its process group. */
  pid: number
  stdout: () => string
  stderr: () => string
  /** Rejects, with everything that was printed, if the process ends first. */
  printed: (pattern: RegExp) => Promise<RegExpExecArray>
  /** Gives the exit code once the process and all its children have ended. */
  ended: Promise<number | null>
  /** Signals the whole group, as a terminal does, and waits for the end. */
  signalAll: (signal: NodeJS.Signals) => Promise<number | null>
}

interface LauncherOptions {
  folder: string
  operands?: string[]
  env?: Env
  throughNpm?: boolean
  /** A bundle of bin/cli.ts, which starts sooner than the command itself. */
  program?: string
}

/** Runs `presstime <command>` as an operator would, with `folder` as the place for .env, the config module and .data. */
export function runLauncher(
  command: string,
  { folder, env, throughNpm, operands = [], program }: LauncherOptions,
): Launcher {
  const start = program ? [...SHORT_LIVED, program] : [join(ROOT, 'bin/presstime.mjs')]
  const words = throughNpm ? ['npm', 'run', command] : [process.execPath, ...start, command]
  return watchLauncher([...words, ...operands], throughNpm ? ROOT : folder, env)
}

/** Runs any command line that starts Presstime. */
export function watchLauncher([program, ...args]: string[], cwd: string, env?: Env): Launcher {
  const child = spawn(program!, args, {
    cwd,
    // Passing for npm makes the launcher stop if the test run is killed.
    env: { ...process.env, npm_lifecycle_script: 'presstime', PRESSTIME_LOG_LEVEL: '', ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  let stdout = ''
  let stderr = ''
  let running = true
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text))
  const ended = once(child, 'close').then(([code]) => {
    running = false
    return code as number | null
  })

  return {
    pid: child.pid!,
    stdout: () => stdout,
    stderr: () => stderr,
    ended,
    async printed(pattern) {
      for (;;) {
        const match = pattern.exec(stdout)
        if (match) return match
        if (!running) throw new Error(`Presstime ended without printing ${pattern}:\n${stdout}\n${stderr}`)
        await Promise.race([once(child.stdout, 'data'), ended])
      }
    },
    signalAll(signal) {
      try {
        if (running) process.kill(process.platform === 'win32' ? child.pid! : -child.pid!, signal)
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error
      }
      return ended
    },
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}
