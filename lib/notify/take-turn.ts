import { databaseNow } from '@/lib/db/clock'
import type { Database } from '@/lib/db/database'
import type { Queryable } from '@/lib/db/sql'

/**
 * A transaction that makes or closes notices, one at a time among all instances. It is on the pool for edits, which no
 * publication needs. Compiling is off, because the planner takes every JSON list for 100 rows, and so three for a million.
 */
export function inTurn<Result>(db: Database, work: (tx: Queryable, now: Date) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('presstime notices')), set_config('jit', 'off', TRUE)`
    return work(tx, await databaseNow(tx))
  })
}
