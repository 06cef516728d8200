import type { Database } from './database'

/** The folders of prisma/migrations, which a deployed function does not have on its disk. A test keeps the two alike. */
export const MIGRATION_NAMES: readonly string[] = [
  '0001_init',
  '0002_webhooks',
  '0003_notices',
  '0004_share_links',
  '0005_imports',
]

/** A migration is never undone, so a database that was complete once is not asked again. */
const complete = new WeakSet<Database>()

/** Says what this release needs and the database has not run. What only the database knows is no fault: that is a rollback. */
export async function describeMissingMigrations(db: Database): Promise<string | undefined> {
  if (complete.has(db)) return undefined
  const applied = await appliedNames(db)
  const missing = MIGRATION_NAMES.filter((name) => !applied.includes(name))
  if (missing.length > 0) {
    return `Nothing will go out, because the database lacks migration ${missing.join(', ')}. Run "presstime migrate".`
  }
  complete.add(db)
  return undefined
}

async function appliedNames({ client }: Database): Promise<string[]> {
  const ledgers = await client.$queryRaw<
    unknown[]
  >`SELECT 1 AS found WHERE to_regclass('_prisma_migrations') IS NOT NULL`
  if (ledgers.length === 0) return []
  const rows = await client.$queryRaw<{ name: string }[]>`
    SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL`
  return rows.map(({ name }) => name)
}
