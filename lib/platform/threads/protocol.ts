import type { MessagePort } from 'node:worker_threads'
import { isRefusal, KnownFailure, Refusal, type Failure } from '@/lib/platform/refusal'

export interface TaskMessage {
  name: string
  input: unknown
  /** Leads to the task's host, if it has one. */
  port?: MessagePort
}

/** A result or an error in a form that crosses between threads, which would keep only an error's message and stack. */
export type Outcome<Value = unknown> =
  { value: Value } | { refusal: Pick<Refusal, 'code' | 'message' | 'details' | 'sentence'> } | { failure: Failure }

/** An unexpected error is logged here, in the thread that has all of it. */
export async function outcomeOf<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() }
  } catch (error) {
    // Imported late, since it brings the database driver, which a thread that only renders does not need.
    if (!isRefusal(error)) return { failure: (await import('@/lib/platform/failure')).failureOf(error) }
    const { code, message, details, sentence } = error
    return { refusal: { code, message, details, sentence } }
  }
}

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if ('value' in outcome) return outcome.value
  if ('failure' in outcome) throw new KnownFailure(outcome.failure)
  const { code, message, details, sentence } = outcome.refusal
  throw new Refusal(code, message, details, sentence)
}
