import type { Database } from './database'
import { sql, type Queryable } from './sql'

/**
 * A select-list item that turns JIT off for the transaction. The planner overprices a lookup per row, and then spends
 * half a second compiling a query that runs in a millisecond. Migrating turns JIT off only for its own role, which may
 * not be the app's.
 */
export const JIT_OFF = sql`set_config('jit', 'off', TRUE)`

export function withoutJit<Result>({ client }: Database, read: (tx: Queryable) => Promise<Result>): Promise<Result> {
  return client.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT ${JIT_OFF}`
    return read(tx)
  })
}
