import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { Worker } from 'node:worker_threads'
import { STARTUP } from './protocol'

/** The thread's stack. PostgreSQL's depth check does not see WebAssembly's stack, and an overflow is a crash. */
const STACK_MB = 64

/** How long the closing checkpoint may take. After that the engine is killed, and the next start recovers from the log. */
const CLOSE_PATIENCE_MS = 20_000

export type Request = Uint8Array[] | 'close'

export interface Answer {
  output: Uint8Array
  inTransaction: boolean
}

export type Report = Answer | { crashed: string }

/** PGlite's one session, on a thread of its own. Neither a long statement nor a crash stops the launcher. */
export interface Engine {
  /** The session's answer to a client's startup message. */
  greeting: Uint8Array
  /** Runs messages of PostgreSQL's protocol. The next call must wait for the answer. */
  run: (messages: Uint8Array[]) => Promise<Answer>
  /** Resolves with the cause once the thread has ended. */
  ended: Promise<Error>
  /** Ends the engine as a crash would, which is the only way to stop a running statement. */
  kill: (cause: string) => void
  close: () => Promise<void>
}

/** Makes a new database in a process of its own. That takes a second PGlite, whose memory a thread would not all give back. */
export async function createDatabase(folder: string): Promise<void> {
  const program = fileURLToPath(new URL('./create.mjs', import.meta.url))
  const child = spawn(process.execPath, ['--liftoff-only', program, folder], { stdio: ['pipe', 'ignore', 'pipe'] })
  const [said] = await Promise.all([text(child.stderr), once(child, 'exit')])
  if (child.exitCode !== 0) throw new Error(said.trim() || `its creation was ended by ${child.signalCode}`)
}

export async function startEngine(folder: string): Promise<Engine> {
  const thread = new Worker(new URL('./thread.mjs', import.meta.url), {
    workerData: folder,
    execArgv: [],
    resourceLimits: { stackSizeMb: STACK_MB },
  })
  let cause: Error | undefined
  let hasEnded = false
  let waiting: { resolve: (answer: Answer) => void; reject: (error: unknown) => void } | undefined

  thread.on('error', (error: Error) => (cause ??= error))
  thread.on('message', (report: Report) => {
    if ('crashed' in report) cause ??= new Error(report.crashed)
    else waiting?.resolve(report)
  })
  const ended = new Promise<Error>((resolve) => {
    thread.once('exit', () => {
      hasEnded = true
      resolve((cause ??= new Error('the database has stopped')))
      waiting?.reject(cause)
    })
  })

  function nextAnswer(): Promise<Answer> {
    return new Promise((resolve, reject) => {
      waiting = { resolve, reject }
      if (hasEnded) waiting.reject(cause)
    })
  }
  function run(messages: Uint8Array[]): Promise<Answer> {
    thread.postMessage(messages satisfies Request)
    return nextAnswer()
  }
  function kill(why: string): void {
    cause ??= new Error(why)
    void thread.terminate()
  }

  await nextAnswer()
  const { output: greeting } = await run([STARTUP])
  return {
    greeting,
    run,
    ended,
    kill,
    close: async () => {
      thread.postMessage('close' satisfies Request)
      const deadline = setTimeout(kill, CLOSE_PATIENCE_MS, 'it did not close in time')
      await ended
      clearTimeout(deadline)
    },
  }
}
