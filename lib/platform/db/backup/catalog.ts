import { escapeIdentifier, type Client } from 'pg'

export interface Table {
  name: string
  /** The stored columns, without the generated ones. */
  columns: { name: string; type: string; varies: boolean }[]
}

/** Reads the tables from PostgreSQL's catalog, so that a backup cannot miss one that is added later. */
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

export function quotedNames(named: { name: string }[]): string {
  return named.map(({ name }) => escapeIdentifier(name)).join(', ')
}

/** A backup holds values as PostgreSQL's text. These settings fix that text's form, and lift the server's time limits. */
export const TRANSFER_SETTINGS = `
  SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;
  SET LOCAL bytea_output = hex; SET LOCAL row_security = off;
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`
