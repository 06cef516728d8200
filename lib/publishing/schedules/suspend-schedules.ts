import { isUndo } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { fragment, iso, jsonb, sql, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { queueNotices, queueReleaseNotices } from './queue-notices'
import { auditedSchedules, titleConcerned } from './schedule-sql'

const SUSPENSIONS = {
  edited: 'The document was edited after it was scheduled.',
  rules_tightened: "The collection's rules changed, and this version no longer qualifies.",
  corrected: 'The live page was corrected, and the scheduled version may lack the correction.',
  reverted: 'A change to the live page was undone, and the scheduled version may bring it back.',
  base_changed: 'What comes before this version on the page’s timeline has changed.',
  base_lost: 'It was written over an earlier change to the page, which has not gone out.',
  imported: 'It was waiting for a person when it was exported.',
  imported_unready: 'It was imported, and some of it is not ready to go out here.',
  paused: 'Its time passed, and publishing was paused.',
  backup_restored: 'Its time passed, and it comes from a backup, so it may have been cancelled or carried out since.',
  deadline: 'Its deadline passed before it could go out.',
  added: 'The page was added to the release after that was scheduled.',
  replaced: 'The release’s change to the page was replaced after the release was scheduled.',
  removed: 'The page was taken out of the release after that was scheduled.',
  moved_back: 'The document was moved back in review.',
  archived: 'The document was archived.',
  deleted: 'The document was deleted.',
  taken_down: 'The page was due to be unpublished before this could go out.',
}

export type Suspension = keyof typeof SUSPENSIONS

/** The causes that stop all of a release's items, through no fault of any. */
export const CAUSES_OF_TIME: Suspension[] = ['paused', 'backup_restored', 'deadline']

/** Assignments that forget a schedule's failed attempts. Part of an undo keeps its deployment, which a person approves. */
const forgetAttempts = fragment(
  (s) =>
    sql`ready_at = ${s}.due_at, attempts = 0, last_error = NULL, deployment_id = CASE WHEN ${isUndo(s)} THEN ${s}.deployment_id END`,
)

/** What the audit log records of each schedule in the common table `stopped`. */
export function auditedStop(cause: string, reason: string): Sql {
  return auditedSchedules(
    'stopped',
    sql`${jsonb({ cause, reason })} || jsonb_build_object(
      'scheduledBy', scheduled_by - 'userId', 'lastAuthorizedBy', authorized_by - 'userId')`,
  )
}

/** The common table `blamed`: for each named release with items in `stopped`, the first of them, and their number. */
const BLAMED = sql`blamed AS (
  SELECT item.*, ${titleConcerned('item')} AS title FROM (
    SELECT DISTINCT ON (release_id) *, count(*) OVER (PARTITION BY release_id) AS pages FROM stopped
    WHERE kind IS NULL ORDER BY release_id, document_id) item)`

/** The statement that records one `release.suspended` for each release in `blamed`. */
function recordStoppedReleases(ctx: Context, cause: string, reason: string): Sql {
  const audited = sql`
    SELECT ARRAY[collection_id], document_id, title, ${jsonb({ cause, reason })} || jsonb_build_object(
      'releaseId', release_id, 'name', (SELECT name FROM releases WHERE id = release_id), 'publishAt', ${iso(sql`due_at`)}, 'pages', pages)
    FROM blamed`
  return recordEvents(ctx, 'release.suspended', audited)
}

/**
 * Stops the dated schedules that `where` picks, whose documents are locked, until someone confirms them. An item stops
 * its release. This checks no ability, since any edit does it. `again` gives a new reason to those that are suspended.
 */
export async function suspendSchedules(
  tx: Queryable,
  ctx: Context,
  where: Fragment,
  cause: Suspension,
  { again = false } = {},
): Promise<void> {
  const reason = SUSPENSIONS[cause]
  const suspension = sql`${jsonb({ cause, reason, by: ctx.actor })} || jsonb_build_object('at', ${iso(sql`utc_now()`)})`
  await tx.$executeRaw`
    WITH stopped AS (
      UPDATE schedules s SET state = 'needs_reconfirm', suspension = ${suspension}, ${forgetAttempts('s')}
      WHERE ${where('s')} AND (state IS NOT NULL AND (state <> 'needs_reconfirm' OR ${again})) IS TRUE
      RETURNING *
    ), ${BLAMED}, held AS (
      UPDATE releases r SET revision = revision + 1, suspension = blamed.suspension || jsonb_build_object(
        'documentId', document_id, 'collectionId', collection_id, 'title', title, 'pages', pages)
      FROM blamed WHERE r.id = blamed.release_id
    ), reported AS (${recordStoppedReleases(ctx, cause, reason)})
    ${recordEvents(ctx, 'schedule.suspended', auditedStop(cause, reason))}`
}

/**
 * Makes the armed schedules that `where` picks, whose documents are locked, wait for a second person, as if whoever
 * last armed or moved them had asked for their time. Their text stays that of whoever asked for it.
 */
export async function askForApproval(tx: Queryable, ctx: Context, where: Fragment): Promise<void> {
  const [cause, reason] = ['approval_required', 'The collection now needs a second approver.'] as const
  const wasArmed = fragment((r) => sql`${r}.id IN (SELECT release_id FROM blamed) AND ${r}.suspension IS NULL`)
  await tx.$executeRaw`
    WITH stopped AS (
      UPDATE schedules s SET state = 'needs_approval', ${forgetAttempts('s')}
      WHERE ${where('s')} AND state = 'armed'
      RETURNING *
    ), ${BLAMED}, held AS (
      UPDATE releases SET revision = revision + 1 WHERE id IN (SELECT release_id FROM blamed)
    ), reported AS (${recordStoppedReleases(ctx, cause, reason)}), notices AS (${queueNotices(ctx, cause, reason)}),
    release_notices AS (${queueReleaseNotices(ctx, cause, reason, wasArmed)})
    ${recordEvents(ctx, 'schedule.suspended', auditedStop(cause, reason))}`
}
