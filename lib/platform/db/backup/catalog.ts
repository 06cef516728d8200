import { escapeIdentifier, type Client } from 'pg'

export interface Table {
  name: string
  /** Those that hold a value of their own, and so not the generated ones. */
  columns: { name: string; type: string; varies: boolean }[]
}

/** Asked of the database and never listed by hand, so that a table added later cannot be missed. */
export async function listTables(client: Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name, json_agg(
      json_build_object('name', attname, 'type', format_type(atttypid, atttypmod), 'varies', attlen < 0) ORDER BY attnum
    ) AS columns
    FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
      AND relkind = 'r' AND relname <> '_prisma_migrations'
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
    GROUP BY relname ORDER BY relname`)
  return rows
}

export function namesOf(named: { name: string }[]): string {
  return named.map(({ name }) => escapeIdentifier(name)).join(', ')
}

/** Values travel as PostgreSQL's own text, whose form must not depend on a server's settings. Nor may its time limits apply. */
export const TRANSFER_SETTINGS = `
  SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;
  SET LOCAL bytea_output = hex; SET LOCAL row_security = off;
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`
