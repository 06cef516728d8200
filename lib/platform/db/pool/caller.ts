import { AsyncLocalStorage } from 'node:async_hooks'
import { setMaxListeners } from 'node:events'

/** The storage is on `globalThis`, because Next.js bundles this module more than once. */
const shared = globalThis as { presstimeCallers?: AsyncLocalStorage<AbortSignal | undefined> }
const callers = (shared.presstimeCallers ??= new AsyncLocalStorage())

/** Next.js logs nothing for an error of this name. */
const NAME = 'AbortError'
const MESSAGE = 'The caller has gone.'

/** Runs `work` so that it gets no more connections once `gone` aborts. With no signal, it outlives its caller. */
export function forCaller<Result>(gone: AbortSignal | undefined, work: () => Result): Result {
  // Each query that waits for a connection listens, and one page makes more than Node's default of ten.
  if (gone) setMaxListeners(Infinity, gone)
  return callers.run(gone, work)
}

export function callerSignal(): AbortSignal | undefined {
  return callers.getStore()
}

export function callerGone(): Error {
  return Object.assign(new Error(MESSAGE), { name: NAME })
}

export function isCallerGone(error: unknown): boolean {
  return error instanceof Error && error.name === NAME && error.message === MESSAGE
}
