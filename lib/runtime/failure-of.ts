import { log, reportUnexpected } from '@/lib/core/log'
import { isRefusal, type FailureCode, type RefusalDetails } from '@/lib/core/refusal'
import { isOutage } from '@/lib/db/errors'

export interface Failed extends RefusalDetails {
  code: FailureCode
  message: string
}

/** It does not say that nothing changed, because a connection can end between a commit and its answer. */
const OUTAGE = 'The database is not answering. Try again in a moment.'

/** What to tell the caller of any entry point about an error. Whatever is not a refusal is logged, and not shown. */
export function failureOf(error: unknown): Failed {
  if (isRefusal(error)) return { code: error.code, message: error.message, ...error.details }
  if (!isOutage(error)) return { code: 'INTERNAL', message: reportUnexpected(error) }
  log.error({ err: error }, 'database not answering')
  return { code: 'UNAVAILABLE', message: OUTAGE, retryAfterSeconds: 5 }
}
