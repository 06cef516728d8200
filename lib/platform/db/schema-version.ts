import { readLedger } from './ledger'
import { sql, type Queryable, type Sql } from './sql'

/** The folders of prisma/migrations, which a deployed function does not have on its disk. A test keeps the two alike. */
export const MIGRATION_NAMES: readonly string[] = [
  '0001_init',
  '0002_webhooks',
  '0003_notices',
  '0004_share_links',
  '0005_imports',
  '0006_identities',
  '0007_pauses',
  '0008_text_acceptance',
  '0009_token_makers',
  '0010_import_origins',
  '0011_unaccented_search',
  '0012_redating',
  '0013_release_floor',
  '0014_deployment_targets',
  '0015_releases',
  '0016_release_notices',
  '0017_release_share_links',
  '0018_page_links',
  '0019_site_changes',
  '0020_commit_on_instant',
]

/**
 * A select-list item that is true, or fails with the migration's name if the database has run one that this release
 * must not run on. The database knows a release by its newest migration.
 */
export const REQUIRE_RELEASE: Sql = sql`require_release(${MIGRATION_NAMES.at(-1)})`

/** The databases that have every migration. A migration is never undone, so they are not asked again. */
const complete = new WeakSet<Queryable>()

/** A sentence that names the migrations which this release needs and the database has not run, if there are any. */
export async function describeMissingMigrations(db: Queryable): Promise<string | undefined> {
  if (complete.has(db)) return undefined
  const applied = await readLedger((statement) => db.$queryRawUnsafe(statement))
  const missing = MIGRATION_NAMES.filter((name) => !applied.some((migration) => migration.name === name))
  if (missing.length > 0) {
    return `Nothing will go out, because the database lacks migration ${missing.join(', ')}. Run "presstime migrate".`
  }
  complete.add(db)
  return undefined
}
