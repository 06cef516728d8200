import type { Database } from './database'
import { sql, type Queryable } from './sql'

/**
 * For a select list. The planner prices a lookup per row far above what it takes, and then spends half a second compiling
 * a query that runs in a millisecond. Migrating turns that off for its own role, which may not be the app's.
 */
export const NO_COMPILING = sql`set_config('jit', 'off', TRUE)`

export function uncompiled<Result>({ client }: Database, read: (tx: Queryable) => Promise<Result>): Promise<Result> {
  return client.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT ${NO_COMPILING}`
    return read(tx)
  })
}
