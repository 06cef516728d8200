/** Every expected failure, with its HTTP status. */
const ERROR_STATUS = {
  /** The token is missing, wrong, expired or revoked. */
  UNAUTHENTICATED: 401,
  /** The token lacks an ability. */
  FORBIDDEN: 403,
  /** There is no such thing, route or method, or the token may not see it. */
  NOT_FOUND: 404,
  /** `expectedVersionId` is no longer the current version. */
  STALE_VERSION: 409,
  /** The document's status or its collection's `publishFrom` does not allow it. */
  INVALID_TRANSITION: 409,
  /** A slug or path is taken, or another change got there first. */
  CONFLICT: 409,
  /** A size limit is passed. */
  TOO_LARGE: 413,
  /** The body or a parameter is malformed. `error.field` names it, and the message starts with it. */
  VALIDATION: 422,
  /** The time has passed by the database's clock. */
  TIME_IN_PAST: 422,
  /** A clock change skips that wall time. */
  TIME_NONEXISTENT: 422,
  /** That wall time occurs twice. Send one of `error.candidates` as `publishAt`. */
  TIME_AMBIGUOUS: 422,
  /** The token has used up its calls for this minute. `Retry-After` gives the seconds to wait. */
  RATE_LIMITED: 429,
} as const

export type ErrorCode = keyof typeof ERROR_STATUS

/** The expected failures, and the two that are no fault of the caller's. */
export const FAILURE_STATUS = {
  ...ERROR_STATUS,
  /** A fault of the server. The message has the id of its entry in the log. */
  INTERNAL: 500,
  /**
   * The database is not answering, or too much heavy work is waiting. Try again after `Retry-After`. If the database
   * went away, a commit under way may have been made.
   */
  UNAVAILABLE: 503,
} as const

export type FailureCode = keyof typeof FAILURE_STATUS

export interface SavedBefore {
  documentId: string
  versionId: string
  versionNumber: number
}

export interface RefusalDetails {
  /** The input that is wrong, such as `locales.en.title`. It is read from the start of the message. */
  field?: string
  /** For `TIME_AMBIGUOUS`: the two instants, earlier first. */
  candidates?: [string, string]
  /** For `NOT_FOUND`, when the document exists and only its schedule is absent. */
  missing?: 'schedule'
  /** For `CONFLICT`: what an earlier call with the same idempotency key saved. */
  saved?: SavedBefore
  /** For `CONFLICT`, when a merge is refused: the passages that both sides changed. Their shape is `Overlap`. */
  conflicts?: unknown[]
  /** For `INVALID_TRANSITION`: a release is ready, but its time would change the base of one of its pages. */
  outOfTurn?: boolean
  /** For `RATE_LIMITED` and `UNAVAILABLE`. */
  retryAfterSeconds?: number
  /** For `VALIDATION`, when an import cannot read a calendar until this option is given. */
  asks?: 'dateOrder' | 'columns'
  /** With `asks`: how the calendar was read so far. Its shape is `TableLayout`. */
  table?: unknown
}

const FIELD_FIRST = /^([a-z][\w.-]*): /

/**
 * An expected failure, which names the cause and the remedy. A message about one input starts with that field, as in
 * `expiresAt: That time has passed.` Programs get the message, and people get the sentence.
 */
export class Refusal extends Error {
  override readonly name = 'Refusal'
  readonly details: RefusalDetails

  constructor(
    readonly code: ErrorCode,
    message: string,
    details: RefusalDetails = {},
    readonly sentence: string = message.replace(FIELD_FIRST, ''),
  ) {
    super(message)
    const field = FIELD_FIRST.exec(message)?.[1]
    this.details = field ? { field, ...details } : details
  }
}

/** Compares by name, because Next.js bundles this module more than once and the copies share one runtime. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === 'Refusal'
}

/** What the caller of any entry point is told about an error. */
export interface Failure extends RefusalDetails {
  code: FailureCode
  message: string
}

/**
 * A failure that is no fault of the caller's, and that needs no more logging: a full queue, or an error in another
 * thread. It is not a `Refusal`, which much code takes to mean that a page is absent or that a row is wrong.
 */
export class KnownFailure extends Error {
  override readonly name = 'KnownFailure'

  constructor(readonly failure: Failure) {
    super(failure.message)
  }
}

export function isKnownFailure(error: unknown): error is KnownFailure {
  return error instanceof Error && error.name === 'KnownFailure'
}

/** Throws an error again for a screen to show: a refusal with its sentence as its message, and any other as it is. */
export function rethrowForScreen(error: unknown): never {
  throw isRefusal(error) ? new Refusal(error.code, error.sentence, error.details) : error
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
