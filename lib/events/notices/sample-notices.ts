import type { Context } from '@/lib/identity/access/context'
import type { Queryable } from '@/lib/platform/db/sql'
import { pageNoticeOf, readCheckedSchedules } from './checked-schedule'
import { withNoticeLock } from './notice-lock'
import { groupNotices } from './page-notice'
import { recordNotices } from './record-notices'
import { requireInbox } from './visible-notices'

/**
 * Puts in the actor's inbox, and not in their mail, the notices that they would get had someone else suspended these
 * schedules.
 */
export function addSampleNotices(ctx: Context, documentIds: string[]): Promise<void> {
  const self = { workspaceId: ctx.workspace.id, userId: requireInbox(ctx), asAdmin: false, inApp: true, mail: false }
  return withNoticeLock(ctx.db, async (tx, now) => {
    const suspended = (await readCheckedSchedules(tx, documentIds)).filter(({ suspension }) => suspension)
    const groups = groupNotices(suspended.map((schedule) => pageNoticeOf(schedule, 'suspended')))
    await recordNotices(
      tx,
      groups.map((group) => ({ ...group, recipients: [self] })),
      now,
    )
  })
}

/** Removes documents from every notice in the workspace. A notice with no page left is shown to nobody. */
export async function removeFromNotices(tx: Queryable, { workspace }: Context, documentIds: string[]): Promise<void> {
  await tx.noticePage.deleteMany({
    where: { subjectId: { in: documentIds }, notice: { workspaceId: workspace.id } },
  })
}
