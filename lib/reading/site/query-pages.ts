import { withoutJit } from '@/lib/platform/db/jit'
import { queryOne, type Sql } from '@/lib/platform/db/sql'
import { LIVE_PAGES, type HostedSite } from './site'

/** Runs a statement on a site's pages that gives exactly one row. Only a preview's is costly enough to be compiled. */
export function queryPages<Row>({ db, pages }: Pick<HostedSite, 'db' | 'pages'>, statement: Sql): Promise<Row> {
  return pages === LIVE_PAGES ? queryOne(db.client, statement) : withoutJit(db, (tx) => queryOne<Row>(tx, statement))
}
