import type { Failure } from './api-types.js'

/** The API's own codes, and `NETWORK` for a call that got no answer from Presstime, and so may or may not have acted. */
export type ErrorCode = Failure['error']['code'] | 'NETWORK'

interface Details {
  status?: number
  field?: string
  candidates?: string[]
  retryAfterSeconds?: number
  missing?: Failure['error']['missing']
  asks?: Failure['error']['asks']
  saved?: Failure['error']['saved']
  conflicts?: Failure['error']['conflicts']
  outOfTurn?: boolean
  cause?: unknown
}

/** What every call throws. Branch on `code`, and show `message`. */
export class PresstimeError extends Error {
  override readonly name = 'PresstimeError'
  /** Undefined if there was no HTTP answer. */
  readonly status: number | undefined
  /** The input that is wrong, such as `locales.en.title`. */
  readonly field: string | undefined
  /** For `TIME_AMBIGUOUS`: the two instants, earlier first. */
  readonly candidates: string[] | undefined
  /** For `RATE_LIMITED`. */
  readonly retryAfterSeconds: number | undefined
  /** For `NOT_FOUND`, when the address is right and only this is absent. */
  readonly missing: Details['missing']
  /** For `VALIDATION`: the option without which an import cannot read its calendar. */
  readonly asks: Details['asks']
  /** For `CONFLICT`: what an earlier call with the same `idempotencyKey` saved. */
  readonly saved: Details['saved']
  /** For `CONFLICT`, when a merge is refused: the passages that both sides changed. */
  readonly conflicts: Details['conflicts']
  /** For `INVALID_TRANSITION`: the release is ready, but that time would change the base of one of its pages. */
  readonly outOfTurn: boolean | undefined

  constructor(
    readonly code: ErrorCode,
    message: string,
    { status, field, candidates, retryAfterSeconds, missing, asks, saved, conflicts, outOfTurn, cause }: Details = {},
  ) {
    super(message, { cause })
    this.status = status
    this.field = field
    this.candidates = candidates
    this.retryAfterSeconds = retryAfterSeconds
    this.missing = missing
    this.asks = asks
    this.saved = saved
    this.conflicts = conflicts
    this.outOfTurn = outOfTurn
  }
}

/** Null in place of `NOT_FOUND`. With `missing`, only if that is what was absent, so that a wrong id still throws. */
export function orNull<Answer>(call: Promise<Answer>, missing?: Details['missing']): Promise<Answer | null> {
  return call.catch((error: unknown) => {
    if (error instanceof PresstimeError && error.code === 'NOT_FOUND' && error.missing === missing) return null
    throw error
  })
}
