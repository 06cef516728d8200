import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { join } from 'node:path'
import type { Client } from 'pg'
import { SetupError } from '@/lib/config/settings'
import { messageOf } from '@/lib/core/refusal'
import { withConnection } from './connection'

const MIGRATIONS = fileURLToPath(new URL('../../prisma/migrations', import.meta.url))

/** The lock and the ledger are Prisma Migrate's own, so either tool can carry on from the other. */
const LOCK_KEY = 72_707_369
const CREATE_LEDGER = `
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

interface Migration {
  name: string
  statements: string
  checksum: string
}

/**
 * Applies the pending migrations, each whole or not at all, and returns their names. `prisma migrate deploy` would need
 * a native engine whose download some networks block, and holds a session lock, which a transaction pooler breaks.
 */
export function migrate(url: string, folder: string = MIGRATIONS): Promise<string[]> {
  return withConnection(url, async (client) => {
    const applied: string[] = []
    for (const migration of await pendingAmong(client, readMigrations(folder))) {
      if (await apply(client, migration)) applied.push(migration.name)
    }
    await turnOffCompiling(client)
    return applied
  })
}

/**
 * PostgreSQL compiles any statement that it guesses to be costly, as it does of many after a bulk load, and that took a
 * second over a query of 5 ms. As the role's default in this database, the setting also holds behind a pooler.
 */
async function turnOffCompiling(client: Client): Promise<void> {
  await client.query(`
    DO $$ BEGIN
      IF pg_jit_available() THEN
        PERFORM pg_advisory_xact_lock(${LOCK_KEY});
        EXECUTE format('ALTER ROLE SESSION_USER IN DATABASE %I SET jit = off', current_database());
      END IF;
    END $$`)
}

function readMigrations(folder: string): Migration[] {
  const folders = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())
  return folders
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      const statements = readFileSync(join(folder, name, 'migration.sql'), 'utf8').replaceAll('\r\n', '\n')
      return { name, statements, checksum: createHash('sha256').update(statements).digest('hex') }
    })
}

/** Migrations that only the database knows are left alone, so that the previous release can still start. */
async function pendingAmong(client: Client, migrations: Migration[]): Promise<Migration[]> {
  const ledger = await client.query(
    `SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = '_prisma_migrations'`,
  )
  if (ledger.rowCount === 0) return migrations

  const { rows } = await client.query<{ name: string; checksum: string }>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  )
  const applied = new Map(rows.map(({ name, checksum }) => [name, checksum]))
  const edited = migrations.find(({ name, checksum }) => applied.has(name) && applied.get(name) !== checksum)
  if (edited) {
    throw new SetupError(
      `Migration ${edited.name} has changed since this database ran it, so restore the file or use a new database.`,
    )
  }
  return migrations.filter(({ name }) => !applied.has(name))
}

/** False if another instance applied it while this one waited for the lock. */
async function apply(client: Client, migration: Migration): Promise<boolean> {
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${LOCK_KEY}); ${CREATE_LEDGER}`)
    const pending = (await pendingAmong(client, [migration])).length > 0
    if (pending) {
      await client.query(migration.statements)
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES (gen_random_uuid(), $1, $2, clock_timestamp(), 1)`,
        [migration.checksum, migration.name],
      )
    }
    await client.query('COMMIT')
    return pending
  } catch (error) {
    throw new SetupError(`Migration ${migration.name} failed and was undone: ${messageOf(error)}.`)
  }
}
