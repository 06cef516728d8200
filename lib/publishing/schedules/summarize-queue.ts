import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { queryOne, sql } from '@/lib/platform/db/sql'
import { inState, isVisibleSchedule } from './schedule-sql'

export interface QueueSummary {
  total: number
  /** How many need a person. */
  waiting: number
  /** Everyone who last authorized one of the schedules, by name. */
  authorizers: { id: string; name: string }[]
}

/** The queue's counts and the choices for its filter, over the schedules that the actor may see. */
export const summarizeQueue = operation({
  desk: 'query',
  run(ctx): Promise<QueueSummary> {
    return queryOne(
      ctx.db.client,
      sql`
        SELECT coalesce(sum(total), 0)::int AS total,
          (SELECT count(*)::int FROM schedules s WHERE ${isVisibleSchedule('s', ctx)} AND ${inState('s', 'waiting')}) AS waiting,
          coalesce(json_agg(json_build_object('id', id, 'name', name) ORDER BY lower(name), id), '[]') AS authorizers
        FROM (
          SELECT s.authorized_by->>'id' AS id, max(s.authorized_by->>'name') AS name, count(*) AS total
          FROM schedules s WHERE ${isVisibleSchedule('s', ctx)} GROUP BY 1
        ) authorizer`,
    )
  },
})

/** How many of the schedules that the actor may see need a person: suspended, unapproved, overdue or paused. */
export async function countWaiting(ctx: Context): Promise<number> {
  const statement = sql`SELECT count(*)::int AS count FROM schedules s WHERE ${isVisibleSchedule('s', ctx)} AND ${inState('s', 'waiting')}`
  const { count } = await queryOne<{ count: number }>(ctx.db.client, statement)
  return count
}
