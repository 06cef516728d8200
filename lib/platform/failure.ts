import { isOutage, whyUnwritable } from '@/lib/platform/db/errors'
import { isCallerGone } from '@/lib/platform/db/pool/caller'
import { UNWRITABLE_MESSAGES } from './db/database-fault'
import { log, reportUnexpected } from './log'
import { isKnownFailure, isRefusal, type Failure } from './refusal'

/** The message does not claim that nothing changed, because a connection can end between a commit and its answer. */
const OUTAGE = 'The database is not answering. Try again in a moment.'

/** What to tell the caller of any entry point about an error. Whatever is not a refusal is logged, and not shown. */
export function failureOf(error: unknown): Failure {
  if (isRefusal(error)) return { code: error.code, message: error.message, ...error.details }
  if (isKnownFailure(error)) return error.failure
  const stoppage = whyUnwritable(error)
  if (stoppage) log.error({ err: error }, 'database not taking changes')
  else if (isOutage(error)) log.error({ err: error }, 'database not answering')
  else if (!isCallerGone(error)) return { code: 'INTERNAL', message: reportUnexpected(error) }
  return { code: 'UNAVAILABLE', message: stoppage ? UNWRITABLE_MESSAGES[stoppage] : OUTAGE, retryAfterSeconds: 5 }
}
