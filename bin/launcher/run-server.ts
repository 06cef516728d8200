import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { ROOT } from '@/bin/root.mjs'
import { answerServer, type SweepRequest } from '@/cron/launcher-channel'
import { SetupError } from '@/lib/platform/config/settings'
import type { Runtime } from '@/lib/platform/runtime'
import { SERVER_ENV, SERVER_FLAGS } from './memory-settings'
import { cannotListen } from './port'

/** How long the server and the sweep get to stop. It exceeds the longest lead, so that a cohort that has begun can commit. */
export const STOP_PATIENCE_MS = 45_000

export type ServerMessage =
  { type: 'ready' } | { type: 'refused'; sentence: string } | { type: 'cannot-listen'; code: string | undefined }

interface ServerOptions {
  /** The launcher's own, on which the server's calls to the sweep run. */
  runtime: Runtime
  dev: boolean
  stop: AbortSignal
  onReady: () => void
}

/** Runs the server in a process of its own, apart from the sweep and the embedded database, until it ends. */
export async function runServer({ runtime, dev, stop, onReady }: ServerOptions): Promise<void> {
  stop.throwIfAborted()
  const { host, port } = runtime.settings
  const server = fork(join(ROOT, 'bin/launcher/server.mjs'), [host, String(port), dev ? 'dev' : 'start'], {
    execArgv: SERVER_FLAGS,
    // The launcher has read the operator's .env files, and Next.js is not to add any from its own folder.
    env: { ...SERVER_ENV, ...process.env, PRESSTIME_LAUNCHED: 'true', __NEXT_PROCESSED_ENV: 'true' },
  })

  let failure: SetupError | undefined
  server.on('message', (message: ServerMessage | SweepRequest) => {
    if (message.type === 'ready') onReady()
    else if (message.type === 'refused') failure = new SetupError(message.sentence)
    else if (message.type === 'cannot-listen') failure = cannotListen({ host, port }, message.code)
    // If the server has gone, nobody is waiting for the reply.
    else answerServer(runtime, message, (reply) => server.send(reply, () => {}))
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
}
