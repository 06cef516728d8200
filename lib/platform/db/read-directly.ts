import type { Pool } from 'pg'
import type { Reads, Sql } from './sql'

/**
 * Reads through the driver alone, since Prisma's own work on a statement is more than the rest of a reader's answer. A
 * column must be text, an `int` or JSON, which both give alike.
 */
export function readDirectly(pool: Pool): Reads {
  return {
    async $queryRaw<Rows>({ text, values }: Sql): Promise<Rows> {
      // The driver would send a `Date` in this process's zone, which a cast to `timestamp` drops.
      const inUtc = values.map((value) => (value instanceof Date ? value.toISOString() : value))
      return (await pool.query({ text, values: inUtc })).rows as Rows
    },
  }
}
