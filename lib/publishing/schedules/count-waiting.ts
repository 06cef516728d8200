import type { Context } from '@/lib/identity/access/context'
import { queryOne, sql } from '@/lib/platform/db/sql'
import { inState, isVisibleSchedule } from './schedule-sql'

/** How many of the schedules that the actor may see need a person: suspended, unapproved, overdue or paused. */
export async function countWaiting(ctx: Context): Promise<number> {
  const statement = sql`SELECT count(*)::int AS count FROM schedules s WHERE ${isVisibleSchedule('s', ctx)} AND ${inState('s', 'waiting')}`
  const { count } = await queryOne<{ count: number }>(ctx.db.client, statement)
  return count
}
