import { escapeIdentifier, type Client } from 'pg'
import { SetupError } from '@/lib/platform/config/settings'
import { withConnection } from '@/lib/platform/db/connection'
import { listApplied } from '@/lib/platform/db/ledger'
import { messageOf } from '@/lib/platform/refusal'
import { listTables, quotedNames, TRANSFER_SETTINGS, type Table } from './catalog'
import { FORMAT, writeLines, type Line, type Rows } from './file'

/** A batch of rows ends at whichever limit it reaches first, and holds at least one row. */
const BATCH = { rows: 2000, bytes: 8_000_000 }

/** Writes one snapshot of the database as it is, without migrating it. Gives the number of rows. */
export function backUp(url: string, file: string, signal?: AbortSignal): Promise<number> {
  return withConnection(url, async (client) => {
    if ((await listApplied(client)).length === 0) {
      throw new SetupError('This database has no Presstime tables, so set DATABASE_URL as for the server.')
    }
    let total = 0
    async function* lines(): AsyncGenerator<Line> {
      const madeAt = await beginSnapshot(client)
      yield { presstimeBackup: FORMAT, madeAt, migrations: await listApplied(client) }
      for (const table of await listTables(client)) {
        for await (const batch of readTable(client, table)) {
          total += batch.rows.length
          yield batch
        }
      }
      yield { sequences: await readSequences(client), total }
      await client.query('COMMIT')
    }
    await writeLines(file, lines(), signal).catch((error: unknown) => {
      throw new SetupError(`No backup was written to ${file}: ${messageOf(error)}.`)
    })
    return total
  })
}

/** Locks the tables and then takes the snapshot. A table that a migration rewrote after the snapshot would look empty. */
async function beginSnapshot(client: Client): Promise<string> {
  const tables = quotedNames(await listTables(client))
  await client.query(
    `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${TRANSFER_SETTINGS}; LOCK ${tables} IN ACCESS SHARE MODE`,
  )
  const { rows } = await client.query<{ now: Date }>('SELECT clock_timestamp() AS now')
  return rows[0]?.now.toISOString() ?? ''
}

/** Reads a table through a cursor, since the embedded database's socket is not known to carry `COPY`. */
async function* readTable(client: Client, table: Table): AsyncGenerator<Rows> {
  const columns = table.columns.map(({ name }) => name)
  const values = columns.map((name) => `${escapeIdentifier(name)}::text`).join(', ')
  const size = await rowsPerBatch(client, table)
  await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ${values} FROM ONLY ${quotedNames([table])}`)
  for (;;) {
    const { rows } = await client.query<(string | null)[]>({ text: `FETCH ${size} FROM backup`, rowMode: 'array' })
    if (rows.length > 0) yield { table: table.name, columns, rows }
    if (rows.length < size) break
  }
  await client.query('CLOSE backup')
}

/** Sizes a table's batches by its widest row, since one image can outweigh thousands of other rows. */
async function rowsPerBatch(client: Client, table: Table): Promise<number> {
  const widths = table.columns
    .filter(({ varies }) => varies)
    .map(({ name, type }) => {
      const column = escapeIdentifier(name)
      return `coalesce(${type === 'bytea' ? `2 * octet_length(${column})` : `octet_length(${column}::text)`}, 0)`
    })
  const { rows } = await client.query<{ widest: number | null }>(
    `SELECT max(${['1', ...widths].join(' + ')}) AS widest FROM ONLY ${quotedNames([table])}`,
  )
  return Math.min(BATCH.rows, Math.ceil(BATCH.bytes / (rows[0]?.widest ?? 1)))
}

/** Sequences are not part of the snapshot. They are read last, so that each is at or past every id in the backup. */
async function readSequences(client: Client): Promise<Record<string, string>> {
  const { rows } = await client.query<[string, string]>({
    text: `SELECT sequencename, pg_sequence_last_value(format('%I.%I', schemaname, sequencename)::regclass)::text
           FROM pg_sequences WHERE schemaname = current_schema()`,
    rowMode: 'array',
  })
  return Object.fromEntries(rows.filter(([, value]) => value))
}
