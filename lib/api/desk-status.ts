import { countUnread } from '@/lib/events/notices/list-notices'
import { operation } from '@/lib/identity/access/operation'
import { whyMayNotPause } from '@/lib/identity/access/permissions'
import { databaseNow } from '@/lib/platform/db/clock'
import { schedulerHealthFor, type SchedulerHealth } from '@/lib/publishing/deployments/scheduler-health'
import { getPause, type PauseView } from '@/lib/publishing/schedules/get-pause'
import { countWaiting } from '@/lib/publishing/schedules/summarize-queue'

export interface DeskStatus {
  /** The database's clock. */
  now: string
  /** Schedules that need a person. */
  waiting: number
  /** In the viewer's inbox. */
  unread: number
  scheduler: SchedulerHealth
  pause: PauseView
  /** Why the viewer may neither pause nor resume, if they may not. */
  pauseBlocker: string | null
}

/** What the shell shows on every screen. */
export const deskStatus = operation({
  desk: 'query',
  async run(ctx): Promise<DeskStatus> {
    const [waiting, unread, scheduler, pause] = await Promise.all([
      countWaiting(ctx),
      countUnread(ctx),
      schedulerHealthFor(ctx),
      getPause(ctx),
    ])
    // Read last, so that it is as fresh as it can be when it arrives.
    const now = await databaseNow(ctx.db.client)
    return { now: now.toISOString(), waiting, unread, scheduler, pause, pauseBlocker: whyMayNotPause(ctx) }
  },
})
