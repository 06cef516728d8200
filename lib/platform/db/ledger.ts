import type { Client } from 'pg'

/** The ledger is Prisma Migrate's own, so either tool can carry on from the other. */
export const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`

export interface AppliedMigration {
  name: string
  checksum: string
}

/** The migrations that the database has run, in order. */
export function listApplied(client: Client): Promise<AppliedMigration[]> {
  return readLedger(async (statement) => (await client.query<AppliedMigration>(statement)).rows)
}

/** Lists the applied migrations through any function that runs a statement, such as Prisma's. */
export async function readLedger(
  query: (statement: string) => Promise<AppliedMigration[]>,
): Promise<AppliedMigration[]> {
  const found = await query(
    `SELECT 1 AS found FROM pg_tables WHERE schemaname = current_schema() AND tablename = '_prisma_migrations'`,
  )
  if (found.length === 0) return []
  return query(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY 1',
  )
}

export async function recordApplied(client: Client, { name, checksum }: AppliedMigration): Promise<void> {
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES (gen_random_uuid(), $1, $2, clock_timestamp(), 1)`,
    [checksum, name],
  )
}
