import type { Context } from '@/lib/access/context'
import { databaseNow } from '@/lib/db/clock'
import { countUnread } from '@/lib/notify/list-notices'
import { schedulerHealth, type SchedulerHealth } from '@/lib/publishing/scheduler-health'
import { countWaiting } from '@/lib/scheduling/count-waiting'

export interface DeskStatus {
  /** The database's clock. */
  now: string
  /** Schedules that need a person. */
  waiting: number
  /** In the viewer's inbox. */
  unread: number
  scheduler: SchedulerHealth
}

/** What the shell shows on every screen. */
export async function deskStatus(ctx: Context): Promise<DeskStatus> {
  const [waiting, unread, scheduler] = await Promise.all([countWaiting(ctx), countUnread(ctx), schedulerHealth(ctx)])
  // Read last, so that it is as fresh as it can be when it arrives.
  const now = await databaseNow(ctx.db.client)
  return { now: now.toISOString(), waiting, unread, scheduler }
}
