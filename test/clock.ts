import type { Database } from '@/lib/platform/db/database'

/**
 * Replaces the clock of one test database on a server, for every process that uses it. Stopped just short of a slot, it
 * keeps a cohort inside its lead for as long as the test needs. Emptying the database puts it right.
 */
export async function takeClock({ client }: Database) {
  await client.$executeRaw`CREATE TABLE IF NOT EXISTS test_clock (id int PRIMARY KEY, stopped_at timestamp, skew interval)`
  await client.$executeRaw`
    CREATE OR REPLACE FUNCTION utc_now() RETURNS timestamp LANGUAGE sql VOLATILE
    RETURN date_trunc('milliseconds', coalesce(
      (SELECT coalesce(stopped_at, (clock_timestamp() AT TIME ZONE 'UTC') + skew) FROM test_clock),
      clock_timestamp() AT TIME ZONE 'UTC'))`

  async function set(instant: string, plusMs: number, stopped: boolean) {
    const at = new Date(Date.parse(instant) + plusMs)
    await client.$executeRaw`
      INSERT INTO test_clock
      VALUES (1, ${stopped ? at : null}::timestamp, ${at}::timestamp - (clock_timestamp() AT TIME ZONE 'UTC'))
      ON CONFLICT (id) DO UPDATE SET stopped_at = excluded.stopped_at, skew = excluded.skew`
  }
  return {
    stopAt: (instant: string, plusMs = 0) => set(instant, plusMs, true),
    runFrom: (instant: string, plusMs = 0) => set(instant, plusMs, false),
  }
}

/** How many transactions have written something and are now waiting for their instant. */
export async function countWrittenAhead({ client }: Database) {
  const [row] = await client.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event = 'PgSleep' AND backend_xid IS NOT NULL`
  return row!.count
}
