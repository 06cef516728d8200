/** Every expected failure, with its HTTP status. */
const ERROR_STATUS = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  STALE_VERSION: 409,
  INVALID_TRANSITION: 409,
  CONFLICT: 409,
  TOO_LARGE: 413,
  VALIDATION: 422,
  TIME_IN_PAST: 422,
  TIME_NONEXISTENT: 422,
  TIME_AMBIGUOUS: 422,
  RATE_LIMITED: 429,
} as const

export type ErrorCode = keyof typeof ERROR_STATUS

/** Those, and the two that are no fault of the caller's. */
export const FAILURE_STATUS = { ...ERROR_STATUS, INTERNAL: 500, UNAVAILABLE: 503 } as const

export type FailureCode = keyof typeof FAILURE_STATUS

export interface RefusalDetails {
  /** For `TIME_AMBIGUOUS`: the two instants, earlier first. */
  candidates?: [string, string]
  /** For `NOT_FOUND`, when the address is right and only this is absent. */
  missing?: 'schedule'
  /** For `RATE_LIMITED` and `UNAVAILABLE`. */
  retryAfterSeconds?: number
  /** For `VALIDATION`, when an import cannot read a calendar until this option is given. */
  asks?: 'dateOrder' | 'columns'
  /** With `asks`: how the calendar was read so far. Its shape is `TableLayout`. */
  table?: unknown
}

/** An expected failure. Its message names the cause and the remedy, and is shown to people as it is. */
export class Refusal extends Error {
  override readonly name = 'Refusal'

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: RefusalDetails = {},
  ) {
    super(message)
  }
}

/** Compares by name, because Next.js bundles this module more than once and the copies share one runtime. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === 'Refusal'
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
