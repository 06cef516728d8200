import { databaseNow } from '@/lib/platform/db/clock'
import type { Database } from '@/lib/platform/db/database'
import type { Queryable } from '@/lib/platform/db/sql'
import { NO_COMPILING } from '@/lib/platform/db/uncompiled'

/** Makes or closes notices, one transaction at a time among all instances. It is on the pool for edits, which no cohort needs. */
export function inTurn<Result>(db: Database, work: (tx: Queryable, now: Date) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('presstime notices')), ${NO_COMPILING}`
    return work(tx, await databaseNow(tx))
  })
}
