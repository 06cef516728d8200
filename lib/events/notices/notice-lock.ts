import { databaseNow } from '@/lib/platform/db/clock'
import type { Database } from '@/lib/platform/db/database'
import { JIT_OFF } from '@/lib/platform/db/jit'
import type { Queryable } from '@/lib/platform/db/sql'

/**
 * Runs a transaction that makes or closes notices, one at a time among all instances. It uses the pool for edits, so no
 * cohort waits for it.
 */
export function withNoticeLock<Result>(
  db: Database,
  work: (tx: Queryable, now: Date) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('presstime notices')), ${JIT_OFF}`
    return work(tx, await databaseNow(tx))
  })
}
