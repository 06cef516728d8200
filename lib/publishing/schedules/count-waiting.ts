import type { Context } from '@/lib/identity/access/context'
import { queryOne, sql } from '@/lib/platform/db/sql'
import { inState, visibleSchedules } from './list-schedules'

/** How many of the schedules that the actor may see need a person: suspended, unapproved, overdue or paused. */
export async function countWaiting(ctx: Context): Promise<number> {
  const statement = sql`SELECT count(*)::int AS count FROM ${visibleSchedules(ctx)} AND ${inState('waiting')}`
  const { count } = await queryOne<{ count: number }>(ctx.db.client, statement)
  return count
}
