import type { FailureCode, SavedBefore } from '@/lib/platform/refusal'

export interface FailureBody {
  code: FailureCode | 'UNREACHABLE'
  message: string
  candidates?: [string, string]
  saved?: SavedBefore
  outOfTurn?: boolean
}

export type ActionResult<Data> = { ok: true; data: Data } | { ok: false; error: FailureBody }

/** Why a query or an action failed. Its message is a sentence to show as it is. */
export class Failure extends Error {
  override readonly name = 'Failure'
  readonly code: FailureBody['code']
  readonly candidates: FailureBody['candidates']
  readonly saved: FailureBody['saved']
  readonly outOfTurn: FailureBody['outOfTurn']

  constructor({ code, message, candidates, saved, outOfTurn }: FailureBody, options?: ErrorOptions) {
    super(message, options)
    this.code = code
    this.candidates = candidates
    this.saved = saved
    this.outOfTurn = outOfTurn
  }

  /** Whether the same request may succeed later. A refusal will not. */
  get transient(): boolean {
    return ['UNREACHABLE', 'UNAVAILABLE', 'INTERNAL'].includes(this.code)
  }
}

export const FAILURE_TOAST_MS = 10_000

export const UNREACHABLE: FailureBody = {
  code: 'UNREACHABLE',
  message: 'The server did not answer. Check your connection and try again.',
}

export function throwUnreachable(cause: unknown): never {
  throw new Failure(UNREACHABLE, { cause })
}
