import { goesOut, waitsForBuild } from '@/lib/content/documents/schedule-progress'
import { sql, type Queryable } from '@/lib/platform/db/sql'
import { OVERDUE_CUTOFF, waitingSince } from '@/lib/publishing/deployments/scheduler-health'
import { inState, isReadySoon } from '@/lib/publishing/schedules/schedule-sql'

/** Whether the schedule `s` is late enough to fail the scheduler's health check, and not merely being built. */
export const LONG_OVERDUE = sql`(${goesOut('s')}
  AND ${waitingSince('s')} < ${OVERDUE_CUTOFF} AND NOT ${waitsForBuild('s')})`

const IS_UNWATCHED = sql`
  s.due_at IS DISTINCT FROM (SELECT overdue_for FROM watches WHERE document_id = s.document_id AND kind = s.kind)`

/**
 * The armed schedules that nobody has heard are at risk: those that are long overdue, and those that are paused and due
 * within a day. No write to a schedule marks either, so they have to be looked for.
 */
export const UNREPORTED_ARMED = sql`(
  SELECT document_id, kind FROM schedules s WHERE ${isReadySoon('s')} AND ${LONG_OVERDUE} AND ${IS_UNWATCHED}
  UNION ALL
  SELECT document_id, kind FROM schedules s
  WHERE ${inState('s', 'paused')} AND s.due_at <= (SELECT utc_now() + interval '1 day') AND ${IS_UNWATCHED}
) unreported`

/** A watch that is there already keeps what it knows, since an edit may have written it just now. */
export async function watchArmed(tx: Queryable): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO watches (document_id, kind, look_at, is_new)
    SELECT document_id, kind, (SELECT utc_now()), FALSE FROM ${UNREPORTED_ARMED}
    ON CONFLICT (document_id, kind) DO UPDATE SET look_at = least(watches.look_at, excluded.look_at)`
}
