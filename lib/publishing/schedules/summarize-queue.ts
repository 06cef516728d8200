import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { queryOne, sql, type Sql } from '@/lib/platform/db/sql'
import { isQueuedRelease, releaseInState } from '@/lib/publishing/releases/release-sql'
import { inState, isVisibleSchedule } from './schedule-sql'

export interface QueueSummary {
  total: number
  /** How many need a person. */
  waiting: number
  /** Everyone who last authorized one of the schedules, by name. */
  authorizers: { id: string; name: string }[]
}

/** How many of the actor's schedules and releases need a person. */
function waitingCount(ctx: Context): Sql {
  return sql`((SELECT count(*) FROM schedules s WHERE ${isVisibleSchedule('s', ctx)} AND ${inState('s', 'waiting')})
    + (SELECT count(*) FROM releases r WHERE ${isQueuedRelease('r', ctx)} AND ${releaseInState('r', 'waiting')}))::int`
}

/** The queue's counts and the choices for its filter, over the schedules that the actor may see. A release counts as one. */
export const summarizeQueue = operation({
  desk: 'query',
  run(ctx): Promise<QueueSummary> {
    return queryOne(
      ctx.db.client,
      sql`
        SELECT coalesce(sum(total), 0)::int AS total, ${waitingCount(ctx)} AS waiting,
          coalesce(json_agg(json_build_object('id', id, 'name', name) ORDER BY lower(name), id), '[]') AS authorizers
        FROM (
          SELECT authorized_by->>'id' AS id, max(authorized_by->>'name') AS name, count(*) AS total FROM (
            SELECT authorized_by FROM schedules s WHERE ${isVisibleSchedule('s', ctx)}
            UNION ALL SELECT coalesce(authorized_by, scheduled_by) FROM releases r WHERE ${isQueuedRelease('r', ctx)}
          ) queued GROUP BY 1
        ) authorizer`,
    )
  },
})

/** How many of the schedules and releases that the actor may see need a person: suspended, unapproved, overdue or paused. */
export async function countWaiting(ctx: Context): Promise<number> {
  const { count } = await queryOne<{ count: number }>(ctx.db.client, sql`SELECT ${waitingCount(ctx)} AS count`)
  return count
}
