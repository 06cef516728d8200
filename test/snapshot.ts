import type { Database } from '@/lib/platform/db/database'

export interface Snapshot {
  /** Puts every row back, which is far quicker than making them again. */
  restore: () => Promise<void>
  /** A digest of each table as it is now, without a token's record of its own use. Given ids, only the rows that name one. */
  digest: (ids?: string[]) => Promise<unknown>
}

const COUNT_CALLS = ['api_tokens', 'ci_trusts']

/** Copies every table aside. A database can have one snapshot. */
export async function takeSnapshot({ client }: Database): Promise<Snapshot> {
  const tables = await client.$queryRaw<{ name: string; columns: string }[]>`
    SELECT table_name::text AS name, string_agg(quote_ident(column_name), ', ') AS columns
    FROM information_schema.columns JOIN pg_tables ON tablename = table_name AND schemaname = table_schema
    WHERE table_schema = 'public' AND is_generated = 'NEVER' AND table_name <> '_prisma_migrations' GROUP BY 1`
  const forEach = (sql: (name: string, columns: string) => string) => tables.map((t) => sql(t.name, t.columns)).join('')

  const copies = forEach((name, columns) => `CREATE TABLE snapshot.${name} AS SELECT ${columns} FROM ${name};`)
  // A row that is written again gets a new place and transaction id, so these two tell which tables need a refill.
  const stamp = (name: string) => `(SELECT coalesce(sum(hashtext(ctid::text || xmin::text)), 0) FROM ${name})`
  const stamps = forEach((name) => `INSERT INTO snapshot.stamps VALUES ('${name}', ${stamp(name)});`)
  const refills = forEach(
    (name, columns) => `
      IF ${stamp(name)} <> (SELECT stamp FROM snapshot.stamps WHERE name = '${name}') THEN
        DELETE FROM ${name}; INSERT INTO ${name} (${columns}) OVERRIDING SYSTEM VALUE SELECT * FROM snapshot.${name};
        UPDATE snapshot.stamps SET stamp = ${stamp(name)} WHERE name = '${name}';
      END IF;`,
  )
  const row = (name: string) =>
    COUNT_CALLS.includes(name) ? `(to_jsonb(t) - '{last_used_at,calls,counted_from}'::text[])::text` : 't::text'
  const digests = forEach((name) =>
    name === 'rate_limits'
      ? ''
      : `'${name} ' || (SELECT coalesce(sum(hashtext(${row(name)})), 0) FROM ${name} t WHERE $1 = '{}' OR t::text LIKE ANY ($1)),`,
  )
  // Functions, so that each statement is planned once.
  await client.$executeRawUnsafe(`DO $$ BEGIN
    CREATE SCHEMA snapshot; ${copies}
    CREATE TABLE snapshot.stamps (name text, stamp bigint); ${stamps}
    CREATE FUNCTION snapshot.restore() RETURNS void LANGUAGE plpgsql SET session_replication_role = replica
      AS $f$ BEGIN ${refills} END $f$;
    CREATE FUNCTION snapshot.digest(text[]) RETURNS text[] LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan
      AS $f$ BEGIN RETURN ARRAY[${digests} '']; END $f$;
  END $$`)

  let restores = 0
  return {
    async restore() {
      await client.$executeRaw`DO $$ BEGIN PERFORM snapshot.restore(); END $$`
      // The embedded database never vacuums by itself, and each restore leaves a dead copy of every row.
      if (++restores % 50 === 0) await client.$executeRawUnsafe(`VACUUM ${tables.map(({ name }) => name).join()}`)
    },
    digest: (ids = []) => client.$queryRaw`SELECT snapshot.digest(${ids.map((id) => `%${id}%`)}::text[])`,
  }
}
