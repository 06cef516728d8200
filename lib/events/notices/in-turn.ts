import { databaseNow } from '@/lib/platform/db/clock'
import type { Database } from '@/lib/platform/db/database'
import { JIT_OFF } from '@/lib/platform/db/jit'
import type { Queryable } from '@/lib/platform/db/sql'

/** Makes or closes notices, one transaction at a time among all instances. It is on the pool for edits, which no cohort needs. */
export function inTurn<Result>(db: Database, work: (tx: Queryable, now: Date) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('presstime notices')), ${JIT_OFF}`
    return work(tx, await databaseNow(tx))
  })
}
