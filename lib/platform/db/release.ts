import { MIGRATION_NAMES } from './missing-migrations'
import { sql, type Sql } from './sql'

/**
 * For a select list. It fails, naming the migration, if the database has run one that this release must not run on.
 * Otherwise it is true. The database knows a release by its newest migration.
 */
export const REQUIRE_RELEASE: Sql = sql`require_release(${MIGRATION_NAMES.at(-1)})`
