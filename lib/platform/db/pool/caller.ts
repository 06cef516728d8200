import { AsyncLocalStorage } from 'node:async_hooks'
import { setMaxListeners } from 'node:events'

interface Caller {
  gone: AbortSignal | undefined
  /** A change that has begun is finished, whoever waits for it. */
  isChange: boolean
}

/** The storage is on `globalThis`, because Next.js bundles this module more than once. */
const shared = globalThis as { presstimeCallers?: AsyncLocalStorage<Caller> }
const callers = (shared.presstimeCallers ??= new AsyncLocalStorage())

/** Next.js logs nothing for an error of this name. */
const NAME = 'AbortError'
const MESSAGE = 'The caller has gone.'

/** Runs `work` so that it gets no more connections once `gone` aborts. With no signal, it outlives its caller. */
export function forCaller<Result>(gone: AbortSignal | undefined, work: () => Result): Result {
  // Each query that waits for a connection listens, and one page makes more than Node's default of ten.
  if (gone) setMaxListeners(Infinity, gone)
  return callers.run({ gone, isChange: false }, work)
}

/** Runs a change, which is dropped only if `gone` aborts while it waits in a queue of heavy work. */
export function forChange<Result>(gone: AbortSignal, work: () => Result): Result {
  return callers.run({ gone, isChange: true }, work)
}

/** Aborts when the work of a read should end. */
export function callerSignal(): AbortSignal | undefined {
  const caller = callers.getStore()
  return caller?.isChange ? undefined : caller?.gone
}

/** Aborts when the caller of a read or a change has left. */
export function callerLeaving(): AbortSignal | undefined {
  return callers.getStore()?.gone
}

export function callerGone(): Error {
  return Object.assign(new Error(MESSAGE), { name: NAME })
}

export function isCallerGone(error: unknown): boolean {
  return error instanceof Error && error.name === NAME && error.message === MESSAGE
}
