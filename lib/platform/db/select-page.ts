import { cutPage, type Page, type PageWindow } from '@/lib/platform/paging'
import { ifGiven, iso, queryOne, sql, type Queryable, type Sql } from './sql'

interface Listing {
  /** Tables and a `WHERE`, after `FROM`. */
  from: Sql
  /** The instant and the uuid that order the list. */
  at: Sql
  id: Sql
  order: 'oldest first' | 'newest first'
  /**
   * Set it when no index serves the filter, as in a search. The rows are then found once, for both the total and the
   * page.
   */
  scansAll?: boolean
}

interface TextPosition {
  at: string
  id: string
}

/** The ids on one page of a list, and its total, from one snapshot. */
export async function selectPage(db: Queryable, listing: Listing, window: PageWindow): Promise<Page<string>> {
  const page = await selectPositions(db, listing, window)
  return { ...page, items: page.items.map(({ id }) => id) }
}

/** The ids and instants on one page of a list, and its total. An id may come up twice in such a list. */
export async function selectPositions(
  db: Queryable,
  listing: Listing,
  window: PageWindow,
): Promise<Page<TextPosition>> {
  const matching = sql`WITH matching AS MATERIALIZED (SELECT ${listing.at} AS at, ${listing.id} AS id FROM ${listing.from})`
  const { from, at, id } = listing.scansAll ? { from: sql`matching WHERE TRUE`, at: sql`at`, id: sql`id` } : listing
  const [direction, beyond] = listing.order === 'oldest first' ? [sql`ASC`, sql`>`] : [sql`DESC`, sql`<`]
  const after = ifGiven(window.after, (last) => sql`(${at}, ${id}) ${beyond} (${last.at}::timestamp, ${last.id}::uuid)`)

  const { total, found } = await queryOne<{ total: number; found: TextPosition[] }>(
    db,
    sql`
      ${listing.scansAll ? matching : sql``}
      SELECT (SELECT count(*)::int FROM ${from}) AS total,
        coalesce(json_agg(json_build_object('at', ${iso(sql`at`)}, 'id', id) ORDER BY at ${direction}, id ${direction}), '[]') AS found
      FROM (
        SELECT ${at} AS at, ${id} AS id FROM ${from} AND ${after}
        ORDER BY ${at} ${direction}, ${id} ${direction} LIMIT ${window.take}
      ) page`,
  )
  const { rows, nextCursor } = cutPage(found, window, (row) => ({ at: new Date(row.at), id: row.id }))
  return { items: rows, total, nextCursor }
}
