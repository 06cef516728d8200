import { databaseNow } from '@/lib/db/clock'
import type { Database } from '@/lib/db/database'
import { sql, type Queryable } from '@/lib/db/sql'

/**
 * The planner prices a lookup for each page of each notice far above what it takes, and then spends half a second
 * compiling a query that runs in a millisecond.
 */
const NO_COMPILING = sql`set_config('jit', 'off', TRUE)`

/** For a read that asks whether notices still stand. */
export function uncompiled<Result>({ client }: Database, read: (tx: Queryable) => Promise<Result>): Promise<Result> {
  return client.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT ${NO_COMPILING}`
    return read(tx)
  })
}

/** Makes or closes notices, one transaction at a time among all instances. It is on the pool for edits, which no cohort needs. */
export function inTurn<Result>(db: Database, work: (tx: Queryable, now: Date) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('presstime notices')), ${NO_COMPILING}`
    return work(tx, await databaseNow(tx))
  })
}
