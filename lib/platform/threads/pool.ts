import type { Piscina } from 'piscina'
import { callerSignal } from '@/lib/platform/db/pool/caller'
import { LIMITS } from '@/lib/platform/limits'
import { log } from '@/lib/platform/log'
import { FairQueue } from './fair-queue'
import { offerHost } from './host'
import { valueOf, type Outcome, type TaskMessage } from './protocol'
import type { Lane, Task } from './task'

/** A thread that has had no task for this long ends, and its memory is freed. */
const IDLE_MS = 20_000

/** A text up to this length takes a millisecond or two to work on, which is not worth a thread. */
const SHORT_CHARACTERS = 16 * 1024

interface Pool {
  queues: Record<Lane, FairQueue>
  threads?: Promise<Piscina<TaskMessage, Outcome>>
}

/** The pool is on `globalThis`, because Next.js bundles this module more than once. */
const shared = globalThis as { presstimePool?: Pool }
const pool = (shared.presstimePool ??= {
  queues: {
    render: queueOf(LIMITS.waitingRenders, 'long pages and images', 1),
    compare: queueOf(LIMITS.waitingEdits, 'long comparisons', 5),
    save: queueOf(LIMITS.waitingEdits, 'long merges', 5),
    edit: queueOf(LIMITS.waitingEdits, 'large changes', 5),
    import: queueOf(LIMITS.waitingTransfers, 'imports', 30),
    export: queueOf(LIMITS.waitingTransfers, 'exports', 30, LIMITS.exportWaitSeconds),
    table: queueOf(LIMITS.waitingTransfers, 'spreadsheets', 30, LIMITS.exportWaitSeconds),
  },
})

function queueOf(waiting: number, what: string, retryAfterSeconds: number, waitSeconds?: number): FairQueue {
  const { runningTasks: running, waitingBytes, fullQueues } = LIMITS
  return new FairQueue({ running, waiting, waitingBytes, fullQueues, waitSeconds, what, retryAfterSeconds })
}

/** The file that threads run, which the launcher names for the production build. Vercel and `npm run dev` have none. */
function threadProgram(): string | undefined {
  return process.env.PRESSTIME_THREAD_PROGRAM || undefined
}

export function hasThreads(): boolean {
  return threadProgram() !== undefined
}

interface RunOptions<Host> {
  host?: Host & object
  /** The task is dropped if this aborts while it waits. Default: the signal of the request, if that only reads. */
  gone?: AbortSignal
  /** The size of the input, which is held while the task waits. */
  bytes?: number
  /** Buffers in the input that move to the thread without a copy, and are then empty here. */
  transferList?: ArrayBuffer[]
}

/**
 * Runs a task in its workspace's turn, in a thread if there is a program for one and otherwise in place. It fails as
 * `UNAVAILABLE` if the queue is full, and is dropped if its caller goes while it waits. Work that several requests
 * share must therefore run under `forCaller(undefined, …)`.
 */
export function runTask<Input, Output, Host>(
  task: Task<Input, Output, Host>,
  workspaceId: string,
  input: Input,
  { host, gone = callerSignal(), bytes, transferList = [] }: RunOptions<Host> = {},
): Promise<Output> {
  const work = async (): Promise<Output> => {
    const filename = threadProgram()
    if (!filename) return task.run(input, host as Host)
    const threads = await (pool.threads ??= openThreads())
    const { port, close } = host ? offerHost(host) : {}
    // The program is named for each task. If it failed to load as a thread started, piscina would leave the task waiting.
    const options = { filename, transferList: (port ? [...transferList, port] : transferList) as never }
    return valueOf((await threads.run({ name: task.name, input, port }, options).finally(close)) as Outcome<Output>)
  }
  return pool.queues[task.lane].run(workspaceId, work, { gone, bytes, isNeverRefused: task.isNeverRefused })
}

/** Runs a task over a text of this many characters: at once and in place if that is short, and otherwise as `runTask`. */
export async function runTaskIfLong<Input, Output>(
  task: Task<Input, Output>,
  workspaceId: string,
  input: Input,
  characters: number,
): Promise<Output> {
  if (characters <= (task.shortCharacters ?? SHORT_CHARACTERS)) return task.run(input, undefined)
  return runTask(task, workspaceId, input, { bytes: characters })
}

/** A thread runs one task at a time, so a crash fails that task alone. The queues leave piscina's own empty. */
async function openThreads(): Promise<Piscina<TaskMessage, Outcome>> {
  const { Piscina } = await import('piscina')
  const threads = new Piscina<TaskMessage, Outcome>({
    minThreads: 0,
    maxThreads: LIMITS.runningTasks * Object.keys(pool.queues).length,
    idleTimeout: IDLE_MS,
    // A thread that slept in `Atomics.wait` would not notice that its database connections had closed.
    atomics: 'disabled',
    recordTiming: false,
    // A task that runs another does so in place.
    env: { ...process.env, PRESSTIME_THREAD_PROGRAM: '' },
  })
  return threads.on('error', (err: unknown) => log.error({ err }, 'an idle thread failed'))
}
