import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Client } from 'pg'
import { SetupError } from '@/lib/platform/config/settings'
import { messageOf } from '@/lib/platform/refusal'
import { withConnection } from './connection'
import { CREATE_LEDGER, listApplied, recordApplied, type AppliedMigration } from './ledger'
import { applyPendingPause } from './pause-restored'

const MIGRATIONS = fileURLToPath(new URL('../../../prisma/migrations', import.meta.url))

/** The advisory lock that Prisma Migrate takes too, so that the two never run at once. */
const LOCK_KEY = 72_707_369

interface Migration extends AppliedMigration {
  statements: string
}

/**
 * Applies the pending migrations, each whole or not at all, and returns their names. `prisma migrate deploy` would need
 * a native engine whose download some networks block, and holds a session lock, which a transaction pooler breaks.
 */
export function migrate(url: string, folder: string = MIGRATIONS, limit?: number): Promise<string[]> {
  return withConnection(url, async (client) => {
    const applied: string[] = []
    const known = readMigrations(folder)
    await requireRelease(client, known.at(-1)?.name)
    for (const migration of await pendingAmong(client, known.slice(0, limit))) {
      if (await apply(client, migration)) applied.push(migration.name)
    }
    await turnOffJit(client)
    return applied
  })
}

/** Refuses a database that has run a migration which this release must not run on. */
async function requireRelease(client: Client, newest: string | undefined): Promise<void> {
  const { rowCount: canTell } = await client.query(`SELECT WHERE to_regproc('require_release') IS NOT NULL`)
  if (!canTell) return
  await client.query('SELECT require_release($1)', [newest]).catch((error: unknown) => {
    throw new SetupError(`${messageOf(error)}.`)
  })
}

/**
 * PostgreSQL compiles any statement that it guesses to be costly, as it does of many after a bulk load, and that took a
 * second over a query of 5 ms. As the role's default in this database, the setting also holds behind a pooler.
 */
async function turnOffJit(client: Client): Promise<void> {
  await client.query(`
    DO $$ BEGIN
      IF pg_jit_available() THEN
        PERFORM pg_advisory_xact_lock(${LOCK_KEY});
        EXECUTE format('ALTER ROLE SESSION_USER IN DATABASE %I SET jit = off', current_database());
      END IF;
    END $$`)
}

export function readMigrations(folder: string = MIGRATIONS): Migration[] {
  const folders = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())
  return folders
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      const statements = readFileSync(join(folder, name, 'migration.sql'), 'utf8').replaceAll('\r\n', '\n')
      return { name, statements, checksum: createHash('sha256').update(statements).digest('hex') }
    })
}

/** Refuses an edited migration. One that only the database knows is ignored: `requireRelease` has judged it harmless. */
async function pendingAmong(client: Client, migrations: Migration[]): Promise<Migration[]> {
  const applied = new Map((await listApplied(client)).map(({ name, checksum }) => [name, checksum]))
  const edited = migrations.find(({ name, checksum }) => applied.has(name) && applied.get(name) !== checksum)
  if (edited) {
    throw new SetupError(
      `Migration ${edited.name} has changed since this database ran it, so restore the file or use a new database.`,
    )
  }
  return migrations.filter(({ name }) => !applied.has(name))
}

/** Applies one migration. Gives false if another instance applied it while this one waited for the lock. */
async function apply(client: Client, migration: Migration): Promise<boolean> {
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${LOCK_KEY}); ${CREATE_LEDGER}`)
    const pending = (await pendingAmong(client, [migration])).length > 0
    if (pending) {
      await client.query(migration.statements)
      await recordApplied(client, migration)
      await applyPendingPause(client)
    }
    await client.query('COMMIT')
    return pending
  } catch (error) {
    throw new SetupError(`Migration ${migration.name} failed and was undone: ${messageOf(error)}.`)
  }
}
