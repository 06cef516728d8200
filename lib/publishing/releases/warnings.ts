import { followsHeldChange, offeredVersion, previousOf } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { fragment, queryOne, sql, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import type { FoundRelease } from './find-release'
import { brokenLinks, remainingLinks } from './link-problems'

/** The problems of an item that only warn, apart from those of its links. */
export const WARNING_CODES = ['newer_draft', 'earlier_held', 'no_change', 'not_live'] as const

/** Whether an item has each of `WARNING_CODES`. */
export const HAS_WARNING: Record<(typeof WARNING_CODES)[number], Fragment> = {
  newer_draft: fragment(
    (s) => sql`(${s}.version_id IS NOT NULL AND (
      SELECT CASE WHEN d.current_version_id <> ${offeredVersion(s)} THEN (
        SELECT went_live_at IS NULL AND number > (SELECT number FROM versions WHERE id = ${offeredVersion(s)})
        FROM versions WHERE id = d.current_version_id) ELSE FALSE END
      FROM documents d WHERE d.id = ${s}.document_id))`,
  ),
  earlier_held: followsHeldChange,
  no_change: fragment((s) => sql`(${s}.previous_is_live AND ${s}.previous_id = ${offeredVersion(s)})`),
  not_live: fragment((s) => sql`(${s}.version_id IS NULL AND (SELECT NOT is_live FROM ${previousOf(s)} previous))`),
}

/** A table with the `document_id` of each item that has a warning, among some items of one release. */
export function warnedItems(ctx: Context, release: FoundRelease, items: Fragment): Sql {
  const hasAny = WARNING_CODES.map((code) => HAS_WARNING[code]('s')).reduce((any, next) => sql`${any} OR ${next}`)
  return sql`(
    SELECT document_id FROM schedules s WHERE ${items('s')} AND (${hasAny})
    UNION SELECT document_id FROM ${brokenLinks(ctx, release, items)} link
    UNION SELECT document_id FROM ${remainingLinks(ctx, release, items, 1)} link)`
}

export async function countWarned(
  db: Queryable,
  ctx: Context,
  release: FoundRelease,
  items: Fragment,
): Promise<number> {
  const statement = sql`SELECT count(*)::int AS count FROM ${warnedItems(ctx, release, items)} item`
  return (await queryOne<{ count: number }>(db, statement)).count
}
