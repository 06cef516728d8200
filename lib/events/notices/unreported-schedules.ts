import { goesOut, isArmed, isPaused, waitsForBuild } from '@/lib/content/documents/schedule-progress'
import { fragment, sql, type Queryable } from '@/lib/platform/db/sql'
import { OVERDUE_CUTOFF, waitingSince } from '@/lib/publishing/deployments/scheduler-health'
import { isDatedRelease, leadItem } from '@/lib/publishing/releases/release-sql'
import { subjectId, subjectKind } from '@/lib/publishing/schedules/queue-notices'
import { inState, isReadySoon } from '@/lib/publishing/schedules/schedule-sql'

/** Whether a schedule is late enough to fail the scheduler's health check, and is not merely being built. */
export const isLongOverdue = fragment(
  (s) => sql`(${goesOut(s)}
  AND ${waitingSince(s)} < ${OVERDUE_CUTOFF} AND NOT ${waitsForBuild(s)})`,
)

/** Whether a schedule's instant, or that of the release which it speaks for, has had no notice. */
const isUnreported = fragment(
  (s) =>
    sql`${s}.due_at IS DISTINCT FROM (SELECT overdue_for FROM watches WHERE subject_id = ${subjectId(s)} AND kind = ${subjectKind(s)})`,
)

const WITHIN_A_DAY = sql`(SELECT utc_now() + interval '1 day')`

/**
 * The armed schedules and releases that are at risk and have had no notice: the long overdue, and the paused that are due within a
 * day. No write to a schedule marks either case, so the sweep has to search for them.
 */
export const UNREPORTED_ARMED = sql`
  SELECT document_id AS subject_id, ${subjectKind('s')} AS kind FROM schedules s
  WHERE kind IS NOT NULL AND ${isReadySoon('s')} AND ${isLongOverdue('s')} AND ${isUnreported('s')}
  UNION ALL
  SELECT document_id, ${subjectKind('s')} FROM schedules s
  WHERE kind IS NOT NULL AND ${inState('s', 'paused')} AND s.due_at <= ${WITHIN_A_DAY} AND ${isUnreported('s')}
  UNION ALL
  SELECT r.id, 'release' FROM releases r, LATERAL ${leadItem('r')} s
  WHERE ${isDatedRelease('r')} AND r.due_at <= ${WITHIN_A_DAY} AND ${isArmed('s')}
    AND (${isLongOverdue('s')} OR ${isPaused('s')}) AND ${isUnreported('s')}`

/**
 * Makes a check due for each of `UNREPORTED_ARMED`. An existing check keeps its other columns, since an edit may have just
 * written them.
 */
export async function queueChecksOfUnreported(tx: Queryable): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO watches (subject_id, kind, look_at, is_new)
    SELECT subject_id, kind, (SELECT utc_now()), FALSE FROM (${UNREPORTED_ARMED}) unreported
    ON CONFLICT (subject_id, kind) DO UPDATE SET look_at = least(watches.look_at, excluded.look_at)`
}
