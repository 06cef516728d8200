import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { ROOT } from '@/bin/root.mjs'
import { SetupError } from '@/lib/platform/config/settings'
import { THREAD_PROGRAM } from './bundle-threads'
import { cannotListen, type Address } from './port'

/** How long the server gets to stop. It exceeds the longest lead, so that a cohort that has begun can commit. */
const STOP_PATIENCE_MS = 45_000

export type ServerMessage =
  { type: 'ready' } | { type: 'refused'; sentence: string } | { type: 'cannot-listen'; code: string | undefined }

interface ServerOptions extends Address {
  dev: boolean
  env: Record<string, string>
  stop: AbortSignal
  onReady: () => void
}

/** Runs the server in a process of its own, free of the TypeScript loader and the embedded database, until it ends. */
export async function runServer({ host, port, dev, env, stop, onReady }: ServerOptions): Promise<void> {
  stop.throwIfAborted()
  // Hot reload would not reach a thread, so in development heavy work runs in place.
  const threads = { PRESSTIME_THREAD_PROGRAM: dev ? '' : THREAD_PROGRAM }
  const server = fork(join(ROOT, 'bin/launcher/server.mjs'), [host, String(port), dev ? 'dev' : 'start'], {
    // On a large machine V8 lets garbage reach three times the live heap, which an import or a backlog of webhooks soon fills.
    execArgv: ['--heap-growing-percent=30'],
    // The launcher has read the operator's .env files, and Next.js is not to add any from its own folder.
    env: { ...process.env, ...env, ...threads, __NEXT_PROCESSED_ENV: 'true' },
  })

  let failure: SetupError | undefined
  server.on('message', (message: ServerMessage) => {
    if (message.type === 'ready') onReady()
    else if (message.type === 'refused') failure = new SetupError(message.sentence)
    else failure = cannotListen({ host, port }, message.code)
  })
  stop.addEventListener('abort', () => {
    server.kill('SIGTERM')
    setTimeout(() => server.kill('SIGKILL'), STOP_PATIENCE_MS).unref()
  })

  await once(server, 'close')
  if (failure) throw failure
  const { exitCode, signalCode } = server
  // A signal that ends the server before it has set its handlers is a clean stop too, since no work had begun.
  const stopped = exitCode === 0 || (stop.aborted && signalCode !== null && signalCode !== 'SIGKILL')
  if (!stopped)
    throw new SetupError(
      `The server ended abruptly (${signalCode ?? `exit code ${exitCode}`}), so Presstime has stopped.`,
    )
  console.log('Presstime has stopped.')
}
