import { cutPage, type Page, type Window } from '@/lib/core/paging'
import { given, iso, queryOne, sql, type Queryable, type Sql } from './sql'

interface Listing {
  /** Tables and a `WHERE`, after `FROM`. */
  from: Sql
  /** The instant and the uuid that order the list. */
  at: Sql
  id: Sql
  order: 'oldest first' | 'newest first'
}

/** The ids on one page of a list, and its total, from one snapshot. */
export async function selectPage(db: Queryable, listing: Listing, window: Window): Promise<Page<string>> {
  const { from, at, id } = listing
  const [direction, beyond] = listing.order === 'oldest first' ? [sql`ASC`, sql`>`] : [sql`DESC`, sql`<`]
  const after = given(window.after, (last) => sql`(${at}, ${id}) ${beyond} (${last.at}::timestamp, ${last.id}::uuid)`)

  const { total, found } = await queryOne<{ total: number; found: { at: string; id: string }[] }>(
    db,
    sql`
      SELECT (SELECT count(*)::int FROM ${from}) AS total,
        coalesce(json_agg(json_build_object('at', ${iso(sql`at`)}, 'id', id) ORDER BY at ${direction}, id ${direction}), '[]') AS found
      FROM (
        SELECT ${at} AS at, ${id} AS id FROM ${from} AND ${after}
        ORDER BY ${at} ${direction}, ${id} ${direction} LIMIT ${window.take}
      ) page`,
  )
  const { rows, nextCursor } = cutPage(found, window, (row) => ({ at: new Date(row.at), id: row.id }))
  return { items: rows.map((row) => row.id), total, nextCursor }
}
