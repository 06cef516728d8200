import { afterAll, beforeAll, inject, type RunnerTask } from 'vitest'
import { openDatabase, type Database } from '@/lib/platform/db/database'
import { copyTemplate, type Removable } from './template'

const template = inject('template')

/** Races need more than the embedded database's one connection: `describe.skipIf(!hasServer)`. */
export const hasServer = template.kind === 'server'

export interface TestDatabase {
  readonly db: Database
  readonly url: string
  /** Deletes every row, as in `beforeEach(database.empty)`. */
  empty: () => Promise<void>
}

/** Deleting with triggers and foreign keys off is quicker than TRUNCATE, which makes new files for each table. */
const EMPTY = `
  DO $$ DECLARE name text; BEGIN
    SET LOCAL session_replication_role = replica;
    FOR name IN
      SELECT relname FROM pg_class WHERE oid >= 16384 AND relnamespace = 'public'::regnamespace AND relkind = 'r'
        AND relname <> '_prisma_migrations' AND pg_relation_size(oid) > 0
    LOOP
      EXECUTE format('DELETE FROM %I', name);
    END LOOP;
  END $$`

/** Empties the tables and forgets their statistics, so that no file's query plans depend on the file before it. */
const AS_NEW = `
  DO $$ BEGIN
    SET LOCAL session_replication_role = replica;
    DELETE FROM pg_statistic WHERE starelid >= 16384;
    EXECUTE (SELECT 'TRUNCATE ' || string_agg(quote_ident(tablename), ', ') FROM pg_tables
      WHERE schemaname = 'public' AND tablename <> '_prisma_migrations');
  END $$`

/** A digest of the definitions that a test might change: tables, functions, triggers and the database's settings. */
const SCHEMA = `
  SELECT md5(string_agg(part, ' ' ORDER BY part)) AS digest FROM (
    SELECT concat_ws(':', attrelid, attnum, attname, atttypid, attnotnull) FROM pg_attribute WHERE attrelid >= 16384
    UNION ALL SELECT pg_get_functiondef(oid) FROM pg_proc WHERE oid >= 16384 AND prokind = 'f'
    UNION ALL SELECT concat(oid, tgenabled) FROM pg_trigger
    UNION ALL SELECT oid::text FROM pg_constraint
    UNION ALL SELECT setconfig::text FROM pg_db_role_setting JOIN pg_database d ON d.oid = setdatabase
      WHERE datname = current_database()
  ) parts (part)`

const hasFailed = (task: Readonly<RunnerTask>): boolean =>
  task.result?.state === 'fail' || ('tasks' in task && task.tasks.some(hasFailed))

interface Opened extends Removable {
  db: Database
  url: string
  schema: string
  /** The statement that defines the database's own clock. */
  clock: string
}

/** The last file's database, emptied. Its connections and clients are warm, so the next file starts sooner. */
let spare: Opened | undefined

const schemaOf = async ({ client }: Database) => (await client.$queryRawUnsafe<{ digest: string }[]>(SCHEMA))[0]!.digest

async function open(oneConnection: boolean): Promise<Opened> {
  const copy = await copyTemplate(template)
  const db = openDatabase({ url: copy.url, embedded: oneConnection })
  const [row] = await db.client.$queryRaw<{ clock: string }[]>`SELECT pg_get_functiondef('utc_now'::regproc) AS clock`
  return { ...copy, db, schema: await schemaOf(db), clock: row!.clock }
}

/** Empties a database and puts back the clock that `takeClock` replaced. False if its file changed any more than that. */
async function reset({ db, schema, clock }: Opened): Promise<boolean> {
  await db.client.$executeRawUnsafe(AS_NEW)
  if ((await schemaOf(db)) === schema) return true
  for (const statement of [clock, 'DROP TABLE IF EXISTS test_clock']) await db.client.$executeRawUnsafe(statement)
  return (await schemaOf(db)) === schema
}

/**
 * Gives the file an empty, migrated database that no other is using. Read it inside tests and hooks.
 * With `oneConnection`, a query beside its own open transaction hangs on a server as it would on the embedded database.
 */
export function useDatabase({ oneConnection = false } = {}): TestDatabase {
  const isReusable = hasServer && !oneConnection
  let opened: Opened | undefined

  beforeAll(async () => {
    if (isReusable) [opened, spare] = [spare, undefined]
    opened ??= await open(!isReusable)
  })
  // After a failure, something that a test began may still be at work there.
  // eslint-disable-next-line no-empty-pattern -- Vitest reads this pattern to see which fixtures a hook wants.
  afterAll(async ({}, file) => {
    if (!opened) return
    if (isReusable && !hasFailed(file) && (await reset(opened))) return void (spare = opened)
    await opened.db.close()
    await opened.remove()
  })

  function current() {
    if (!opened) throw new Error('The database opens in beforeAll, so read it inside a test or a hook.')
    return opened
  }
  return {
    get db() {
      return current().db
    },
    get url() {
      return current().url
    },
    empty: async () => {
      await current().db.client.$executeRawUnsafe(EMPTY)
    },
  }
}
