import { REQUIRE_RELEASE } from './schema-version'
import { queryOne, sql, type Queryable } from './sql'

/**
 * Reads the database's clock, and throws if the session's settings or the schema are unfit for publishing. The
 * session's time zone does not matter, because instants are stored without one.
 */
export async function checkSession(db: Queryable): Promise<Date> {
  const { epochMs, dateStyle, isolation } = await queryOne<{ epochMs: number; dateStyle: string; isolation: string }>(
    db,
    sql`
      SELECT (extract(epoch FROM utc_now()) * 1000)::float8 AS "epochMs",
        current_setting('DateStyle') AS "dateStyle", current_setting('transaction_isolation') AS isolation,
        ${REQUIRE_RELEASE}`,
  )
  if (!dateStyle.startsWith('ISO')) {
    throw new Error(`The database's DateStyle is "${dateStyle}", and Presstime reads instants only in ISO.`)
  }
  if (isolation !== 'read committed') {
    throw new Error(`The database's default_transaction_isolation is "${isolation}", and must be "read committed".`)
  }
  return new Date(epochMs)
}
