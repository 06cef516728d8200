import type { Runtime } from '@/lib/platform/runtime'
import { copyRuntime, hostFor, openCopy, type RuntimeCopy, type RuntimeHost } from './copy-runtime'
import { hasThreads, runTask } from './pool'
import { receiveBody, sendBody, type BodyHost } from './relay-body'
import type { Lane, Task } from './task'

/** An answer waits in memory for a slow reader, and frees its thread. An export has no bound, so it is made as it is read. */
const AHEAD_BYTES = { export: 1024 * 1024, other: 64 * 1024 * 1024 }

/** What a call gave. The bytes of a response or a stream follow. */
type Answer = { value: unknown } | { response: ResponseInit; hasBody: boolean } | 'stream'

interface Host extends RuntimeHost, BodyHost {
  answer: (answer: Answer) => Promise<void>
}

/** A task that does the whole of a request's work, with a runtime and so with the database. */
export type HeavyCall<Input, Output> = Task<{ runtime: Runtime | RuntimeCopy; input: Input }, void, Host> & {
  /** Never set. It carries the type of the answer. */
  output?: Output
}

/** Declares a `HeavyCall`. It may give a `Response`, a stream of bytes, or any value that survives `structuredClone`. */
export function heavyCall<Input, Output>(
  name: string,
  work: (runtime: Runtime, input: Input) => Promise<Output>,
): HeavyCall<Input, Output> {
  const run: HeavyCall<Input, Output>['run'] = async ({ runtime, input }, host) => {
    const value = await work('db' in runtime ? runtime : openCopy(runtime, host), input)
    if (value instanceof Response) {
      await host.answer({
        response: { status: value.status, headers: [...value.headers] },
        hasBody: value.body !== null,
      })
      if (value.body) await sendBody(value.body, host)
    } else if (value instanceof ReadableStream) {
      await host.answer('stream')
      await sendBody(value as ReadableStream<Uint8Array>, host)
    } else await host.answer({ value })
  }
  return { name, lane: 'edit', run }
}

interface Turn {
  lane: Lane
  workspaceId: string
  /** The call is dropped if this aborts while it waits. Once begun it goes on, but its body is cancelled. */
  gone?: AbortSignal
  bytes?: number
  transferList?: ArrayBuffer[]
}

/** Runs a call in the pool, and gives its answer as soon as that begins. Its turn lasts until its body has ended. */
export function runHeavyCall<Input, Output>(
  call: HeavyCall<Input, Output>,
  runtime: Runtime,
  input: Input,
  { lane, workspaceId, gone, bytes, transferList }: Turn,
): Promise<Output> {
  const { stream, write, cancelled, end, fail } = receiveBody(
    AHEAD_BYTES[lane === 'export' || lane === 'table' ? 'export' : 'other'],
  )
  // Next.js does not cancel a body whose caller went before it began.
  const abandon = (): void => fail(gone?.reason)
  gone?.addEventListener('abort', abandon)

  return new Promise<unknown>((resolve, reject) => {
    const outputOf = (answer: Answer): unknown => {
      if (answer === 'stream') return stream
      return 'value' in answer ? answer.value : new Response(answer.hasBody ? stream : null, answer.response)
    }
    const host: Host = { ...hostFor(runtime), write, cancelled, answer: (a) => Promise.resolve(resolve(outputOf(a))) }
    const given = { runtime: hasThreads() ? copyRuntime(runtime) : runtime, input }
    void runTask({ ...call, lane }, workspaceId, given, { host, gone, bytes, transferList })
      .then(end, (error: Error) => (reject(error), fail(error)))
      .finally(() => gone?.removeEventListener('abort', abandon))
  }) as Promise<Output>
}
