import { queryOne, sql, type Queryable } from './sql'

/** The database's clock, which alone says what is due or past. */
export async function databaseNow(db: Queryable): Promise<Date> {
  const { now } = await queryOne<{ now: Date }>(db, sql`SELECT utc_now() AS now`)
  return now
}
