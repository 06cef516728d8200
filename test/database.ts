import { afterAll, beforeAll, inject } from 'vitest'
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
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations' LOOP
      EXECUTE format('DELETE FROM %I', name);
    END LOOP;
  END $$`

/**
 * Gives the file, or the `describe` that calls it, a migrated database of its own. Read it inside tests and hooks.
 * With `oneConnection`, a query beside its own open transaction hangs on a server as it would on the embedded database.
 */
export function useDatabase({ oneConnection = false } = {}): TestDatabase {
  let opened: ({ db: Database; url: string } & Removable) | undefined

  beforeAll(async () => {
    const copy = await copyTemplate(template)
    opened = { ...copy, db: openDatabase({ url: copy.url, embedded: oneConnection || !hasServer }) }
  })
  afterAll(async () => {
    await opened?.db.close()
    await opened?.remove()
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
