import type { Database } from '@/lib/platform/db/database'

export interface Snapshot {
  /** Puts every row back, which is far quicker than making them again. */
  restore: () => Promise<void>
  /** A digest of each table as it is now, without a token's record of its own use. Given ids, only the rows that name one. */
  digest: (ids?: string[]) => Promise<unknown>
}

/** Copies every table aside. A database can have one snapshot. */
export async function takeSnapshot({ client }: Database): Promise<Snapshot> {
  const tables = await client.$queryRaw<{ name: string; columns: string }[]>`
    SELECT table_name::text AS name, string_agg(quote_ident(column_name), ', ') AS columns
    FROM information_schema.columns JOIN pg_tables ON tablename = table_name AND schemaname = table_schema
    WHERE table_schema = 'public' AND is_generated = 'NEVER' AND table_name <> '_prisma_migrations' GROUP BY 1`
  const forEach = (sql: (name: string, columns: string) => string) => tables.map((t) => sql(t.name, t.columns)).join('')

  const copies = forEach((name, columns) => `CREATE TABLE snapshot.${name} AS SELECT ${columns} FROM ${name};`)
  const refills = forEach(
    (name, columns) => `
      DELETE FROM ${name}; INSERT INTO ${name} (${columns}) OVERRIDING SYSTEM VALUE SELECT * FROM snapshot.${name};`,
  )
  const row = `(to_jsonb(t) - '{last_used_at,calls,counted_from}'::text[])::text`
  const digests = forEach((name) =>
    name === 'rate_limits'
      ? ''
      : `'${name} ' || (SELECT coalesce(sum(hashtext(${row})), 0) FROM ${name} t WHERE $1 = '' OR t::text ~ $1),`,
  )
  // Functions, so that each statement is planned once.
  await client.$executeRawUnsafe(`DO $$ BEGIN
    CREATE SCHEMA snapshot; ${copies}
    CREATE FUNCTION snapshot.restore() RETURNS void LANGUAGE plpgsql SET session_replication_role = replica
      AS $f$ BEGIN ${refills} END $f$;
    CREATE FUNCTION snapshot.digest(text) RETURNS text[] LANGUAGE plpgsql AS $f$ BEGIN RETURN ARRAY[${digests} '']; END $f$;
  END $$`)

  let restores = 0
  return {
    async restore() {
      await client.$executeRaw`DO $$ BEGIN PERFORM snapshot.restore(); END $$`
      // The embedded database never vacuums by itself, and each restore leaves a dead copy of every row.
      if (++restores % 50 === 0) await client.$executeRawUnsafe(`VACUUM ${tables.map(({ name }) => name).join()}`)
    },
    digest: (ids = []) => client.$queryRaw`SELECT snapshot.digest(${ids.join('|')})`,
  }
}
