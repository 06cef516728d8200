import { fragment, sql, type Sql } from '@/lib/platform/db/sql'

/** The aliases of a page's rows in `live_pages`, which is all null if it has none, and in `documents`. */
interface PageRows {
  live: Sql
  document: Sql
}

/** For a change that is part of an undo: a date that its page had before the deployment that is undone. */
export const dateBeforeUndone = fragment(
  (change, date: 'published' | 'updated') => sql`(
    SELECT ${date === 'published' ? sql`previous_published_at` : sql`previous_updated_at`} FROM deployment_pages
    WHERE deployment_id = ${change}.reverts_id AND document_id = ${change}.document_id)`,
)

/** The publication date that a page keeps through a change, which has `redate`. Null if it gets a new one. */
export const keptDate = fragment(
  (change, { live, document }: PageRows) =>
    sql`coalesce(${live}.published_at, CASE WHEN NOT ${change}.redate THEN ${document}.former_published_at END)`,
)

/** A page's publication date after a change, which has a schedule's columns, with `due_at` as `planned_at`. */
export const publishedAtAfter = fragment(
  (change, page: PageRows) => sql`
    CASE WHEN ${change}.reverts_id IS NOT NULL THEN ${dateBeforeUndone(change, 'published')}
      WHEN ${change}.backdated THEN ${change}.planned_at ELSE coalesce(${keptDate(change, page)}, ${change}.planned_at) END`,
)

/** The date of its last change that a page is to carry once a pending change has gone out. */
export const plannedUpdatedAt = fragment(
  (change) =>
    sql`CASE WHEN ${change}.reverts_id IS NULL THEN ${change}.planned_at ELSE ${dateBeforeUndone(change, 'updated')} END`,
)
