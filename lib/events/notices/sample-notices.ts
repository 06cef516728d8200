import type { Context } from '@/lib/identity/access/context'
import type { Queryable } from '@/lib/platform/db/sql'
import { inTurn } from './in-turn'
import { gatherStories } from './news'
import { recordNotices } from './record-notices'
import { requireInbox } from './visible-notices'
import { newsOf, readWatched } from './watched-schedule'

/** Shows the actor, in the app alone, what they would have been told had someone else suspended these documents. */
export function tellSelfOfSuspensions(ctx: Context, documentIds: string[]): Promise<void> {
  const self = { workspaceId: ctx.workspace.id, userId: requireInbox(ctx), asAdmin: false, inApp: true, mail: false }
  return inTurn(ctx.db, async (tx, now) => {
    const suspended = (await readWatched(tx, documentIds)).filter(({ suspension }) => suspension)
    const stories = gatherStories(suspended.map((schedule) => newsOf(schedule, 'suspended')))
    await recordNotices(
      tx,
      stories.map((story) => ({ ...story, recipients: [self] })),
      now,
    )
  })
}

/** Takes documents out of every notice in the workspace. A notice with no page left is shown to nobody. */
export async function forgetDocuments(tx: Queryable, { workspace }: Context, documentIds: string[]): Promise<void> {
  await tx.noticePage.deleteMany({
    where: { documentId: { in: documentIds }, notice: { workspaceId: workspace.id } },
  })
}
