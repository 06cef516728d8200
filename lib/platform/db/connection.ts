import { Client } from 'pg'
import { SetupError } from '@/lib/platform/config/settings'
import { log } from '@/lib/platform/log'
import { messageOf } from '@/lib/platform/refusal'

const OLDEST_MAJOR = 15
const CONNECT_TIMEOUT_MS = 10_000

/** Runs set-up work on a connection of its own. Closing it undoes any transaction that `work` left open. */
export async function withConnection<Result>(url: string, work: (client: Client) => Promise<Result>): Promise<Result> {
  const client = await connect(url)
  try {
    return await work(client)
  } finally {
    await client.end()
  }
}

/** Throws a `SetupError` unless the database answers and is new enough. */
export async function checkDatabase(url: string): Promise<void> {
  const { rows } = await withConnection(url, (client) =>
    client.query<{ major: number }>(`SELECT current_setting('server_version_num')::int / 10000 AS major`),
  )
  const major = rows[0]?.major ?? 0
  if (major < OLDEST_MAJOR) {
    throw new SetupError(`The database runs PostgreSQL ${major}, and Presstime needs ${OLDEST_MAJOR} or newer.`)
  }
}

async function connect(connectionString: string): Promise<Client> {
  const client = clientFor(connectionString)
  client.on('error', (err) => log.warn({ err }, 'database connection lost'))
  try {
    await client.connect()
    return client
  } catch (error) {
    // A host with several addresses fails with one error for each, and no message of its own.
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error)
    throw new SetupError(`Cannot connect to the database at ${client.host}:${client.port}: ${cause}.`)
  }
}

function clientFor(connectionString: string): Client {
  try {
    return new Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS })
  } catch (error) {
    throw new SetupError(`DATABASE_URL or DIRECT_DATABASE_URL cannot be used: ${messageOf(error)}.`)
  }
}
