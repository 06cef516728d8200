import { goesOut, waitsForBuild } from '@/lib/content/documents/schedule-progress'
import { fragment, sql, type Queryable } from '@/lib/platform/db/sql'
import { OVERDUE_CUTOFF, waitingSince } from '@/lib/publishing/deployments/scheduler-health'
import { inState, isReadySoon } from '@/lib/publishing/schedules/schedule-sql'

/** Whether a schedule is late enough to fail the scheduler's health check, and is not merely being built. */
export const isLongOverdue = fragment(
  (s) => sql`(${goesOut(s)}
  AND ${waitingSince(s)} < ${OVERDUE_CUTOFF} AND NOT ${waitsForBuild(s)})`,
)

const isUnreported = fragment(
  (s) => sql`
  ${s}.kind IS NOT NULL AND ${s}.due_at IS DISTINCT FROM (SELECT overdue_for FROM watches WHERE document_id = ${s}.document_id AND kind = ${s}.kind)`,
)

/**
 * The armed schedules that are at risk and have had no notice: the long overdue, and the paused that are due within a
 * day. No write to a schedule marks either case, so the sweep has to search for them.
 */
export const UNREPORTED_ARMED = sql`
  SELECT document_id, kind FROM schedules s WHERE ${isReadySoon('s')} AND ${isLongOverdue('s')} AND ${isUnreported('s')}
  UNION ALL
  SELECT document_id, kind FROM schedules s
  WHERE ${inState('s', 'paused')} AND s.due_at <= (SELECT utc_now() + interval '1 day') AND ${isUnreported('s')}`

/**
 * Makes a check due for each of `UNREPORTED_ARMED`. An existing check keeps its other columns, since an edit may have just
 * written them.
 */
export async function queueChecksOfUnreported(tx: Queryable): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO watches (document_id, kind, look_at, is_new)
    SELECT document_id, kind, (SELECT utc_now()), FALSE FROM (${UNREPORTED_ARMED}) unreported
    ON CONFLICT (document_id, kind) DO UPDATE SET look_at = least(watches.look_at, excluded.look_at)`
}
