import { queryOne, type Sql } from '@/lib/db/sql'
import { LIVE_PAGES, type Site } from './site'

/**
 * Runs a statement on a site's pages that gives exactly one row. The planner prices a preview's check for a schedule as
 * one lookup per page even where it will hash them, and would then spend longer compiling the statement than running it.
 */
export async function queryPages<Row>(
  { db: { client }, pages }: Pick<Site, 'db' | 'pages'>,
  statement: Sql,
): Promise<Row> {
  if (pages === LIVE_PAGES) return queryOne(client, statement)
  return client.$transaction(async (tx) => {
    await tx.$executeRaw`SET LOCAL jit = off`
    return queryOne<Row>(tx, statement)
  })
}
