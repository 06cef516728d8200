import { escapeIdentifier, type Client } from 'pg'
import { SetupError } from '@/lib/platform/config/settings'
import { withConnection } from '@/lib/platform/db/connection'
import { listApplied } from '@/lib/platform/db/ledger'
import { migrate, readMigrations } from '@/lib/platform/db/migrate'
import { pauseAsRestored } from '@/lib/platform/db/pause-restored'
import { messageOf } from '@/lib/platform/refusal'
import { listTables, quotedNames, TRANSFER_SETTINGS, type Table } from './catalog'
import { checkFile, readLines, type End, type Header, type Rows } from './file'

interface Restored {
  madeAt: string
  total: number
  /** The migrations that the backup had not yet run. */
  applied: string[]
}

interface RestoreOptions {
  /**
   * Leaves publishing on, for a move. By default every workspace is paused: its schedules may have been cancelled
   * since.
   */
  resume?: boolean
  signal?: AbortSignal
}

const REMEDY = 'so name a new database in DATABASE_URL, or a new folder in PRESSTIME_DATA_DIR.'

/**
 * Migrates an empty database to the backup's version, loads every row in one transaction, and migrates on. Migrations
 * commit apart from the rows, because a value added to an enum cannot be used in the transaction that added it.
 */
export async function restore(url: string, file: string, options: RestoreOptions = {}): Promise<Restored> {
  const { signal } = options
  const backup = await checkFile(file, signal)
  requireKnownMigrations(file, backup)
  await withConnection(url, async (client) => {
    await requireEmpty(client, await listTables(client))
    await requireNotAhead(client, backup)
  })
  await migrate(url, undefined, backup.migrations.length)
  await withConnection(url, (client) => load(client, file, backup, options)).catch((error: unknown) => {
    throw error instanceof SetupError ? error : new SetupError(`Nothing was restored: ${messageOf(error)}.`)
  })
  return { madeAt: backup.madeAt, total: backup.total, applied: await migrate(url) }
}

function requireKnownMigrations(file: string, { migrations }: Header): void {
  const known = readMigrations()
  for (const [index, { name, checksum }] of migrations.entries()) {
    if (index >= known.length) {
      throw new SetupError(`${file} is from a newer release, with migration ${name}, so upgrade Presstime first.`)
    }
    if (known[index]?.checksum !== checksum) {
      throw new SetupError(`Migration ${name} in ${file} is not this release's, so use the release that made it.`)
    }
  }
}

async function requireEmpty(client: Client, tables: Table[]): Promise<void> {
  for (const table of tables) {
    const { rowCount } = await client.query(`SELECT FROM ${quotedNames([table])} LIMIT 1`)
    if (rowCount) throw new SetupError(`A restore needs an empty database, and ${table.name} has rows, ${REMEDY}`)
  }
}

/** Refuses a database that is newer than the backup. A migration may change rows, and would never see the restored ones. */
async function requireNotAhead(client: Client, { migrations }: Header): Promise<void> {
  const later = (await listApplied(client))[migrations.length]
  if (later) throw new SetupError(`The backup is older than this database, which has run ${later.name}, ${REMEDY}`)
}

async function load(client: Client, file: string, backup: Header & End, options: RestoreOptions): Promise<void> {
  const { signal, resume } = options
  const tables = await listTables(client)
  await client.query(`BEGIN; ${TRANSFER_SETTINGS}; LOCK ${quotedNames(tables)}`)
  // Checked again under the lock, in case a server or another restore began meanwhile.
  await requireEmpty(client, tables)
  await requireNotAhead(client, backup)

  const reinstate = await disableConstraints(client, tables)
  for await (const line of readLines(file, signal)) if ('rows' in line) await insert(client, tables, line)
  await client.query(reinstate)
  for (const [name, value] of Object.entries(backup.sequences)) {
    await client.query('SELECT setval($1::regclass, $2::bigint)', [escapeIdentifier(name), value])
  }
  await skipUsedEventIds(client)
  if (!resume) await pauseAsRestored(client)
  await client.query(`ANALYZE ${quotedNames(tables)}; COMMIT`)
}

/**
 * Drops the foreign keys and disables the triggers, and gives the SQL that restores both. Triggers would queue every
 * webhook again and double the live counts, and documents and versions refer to each other. `session_replication_role`
 * would lift both, but needs a superuser and checks nothing afterwards.
 */
async function disableConstraints(client: Client, tables: Table[]): Promise<string> {
  const names = tables.map((table) => quotedNames([table]))
  const { rows: keys } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
     FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY($1::regclass[]) ORDER BY oid`,
    [names],
  )
  const triggers = (verb: string): string[] => names.map((name) => `ALTER TABLE ${name} ${verb} TRIGGER USER`)
  await client.query([...keys.map(({ drop }) => drop), ...triggers('DISABLE')].join('; '))
  return [...keys.map(({ add }) => add), ...triggers('ENABLE')].join('; ')
}

async function insert(client: Client, tables: Table[], { table, columns, rows }: Rows): Promise<void> {
  const known = tables.find(({ name }) => name === table)?.columns
  const values = columns.map((column, index) => {
    const type = known?.find(({ name }) => name === column)?.type
    if (!type) throw new Error(`the backup has ${table}.${column}, which no migration makes, so create it first`)
    return `(line->>${index})::${type}`
  })
  await client.query(
    `INSERT INTO ${escapeIdentifier(table)} (${columns.map(escapeIdentifier).join(', ')}) OVERRIDING SYSTEM VALUE
     SELECT ${values.join(', ')} FROM jsonb_array_elements($1::jsonb) line`,
    [JSON.stringify(rows)],
  )
}

/**
 * Moves the event ids past any that were issued since the backup. An id is part of `webhook-id`, so receivers would
 * drop a reused one as a repeat. Events never outpace the clock's microseconds, however often one backup is restored.
 */
async function skipUsedEventIds(client: Client): Promise<void> {
  await client.query(`
    SELECT setval('audit_events_id_seq',
      greatest(last_value, (extract(epoch FROM clock_timestamp()) * 1e6)::bigint)) FROM audit_events_id_seq`)
}
