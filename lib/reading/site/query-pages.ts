import { queryOne, type Sql } from '@/lib/platform/db/sql'
import { uncompiled } from '@/lib/platform/db/uncompiled'
import { LIVE_PAGES, type Site } from './site'

/** Runs a statement on a site's pages that gives exactly one row. Only a preview's is costly enough to be compiled. */
export function queryPages<Row>({ db, pages }: Pick<Site, 'db' | 'pages'>, statement: Sql): Promise<Row> {
  return pages === LIVE_PAGES ? queryOne(db.client, statement) : uncompiled(db, (tx) => queryOne<Row>(tx, statement))
}
