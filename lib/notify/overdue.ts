import { WAITS_FOR_BUILD } from '@/lib/content/waits-for-build'
import { sql, type Queryable } from '@/lib/db/sql'
import { OVERDUE_CUTOFF, WAITING_SINCE } from '@/lib/publishing/scheduler-health'
import { READY_SOON } from '@/lib/scheduling/list-schedules'

/** Whether the schedule `s` is late enough to fail the scheduler's health check, and not merely being built. */
export const LONG_OVERDUE = sql`(s.state = 'armed'
  AND ${WAITING_SINCE} < ${OVERDUE_CUTOFF} AND NOT ${WAITS_FOR_BUILD})`

/** Those of them that nobody has heard of. No write marks a schedule overdue, so they have to be looked for. */
export const UNREPORTED_OVERDUE = sql`
  schedules s WHERE ${READY_SOON} AND ${LONG_OVERDUE}
    AND s.due_at IS DISTINCT FROM (SELECT overdue_for FROM watches WHERE document_id = s.document_id AND kind = s.kind)`

/** A watch that is there already keeps what it knows, since an edit may have written it just now. */
export async function watchOverdue(tx: Queryable): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO watches (document_id, kind, look_at, is_new)
    SELECT document_id, kind, (SELECT utc_now()), FALSE FROM ${UNREPORTED_OVERDUE}
    ON CONFLICT (document_id, kind) DO UPDATE SET look_at = least(watches.look_at, excluded.look_at)`
}
