import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { fragment, sql, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { queueReleaseNotices } from '@/lib/publishing/schedules/queue-notices'
import { reviewTimelines, sharedTimelines } from '@/lib/publishing/schedules/review-timelines'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { lockWholeRelease, maybeShownReleaseSchema } from './find-release'
import { readRelease } from './read-releases'
import { recordReleaseEvent } from './record-release-event'
import { releaseViewSchema, type ReleaseView } from './release-view'

export const cancelRelease = operation({
  input: maybeShownReleaseSchema,
  output: releaseViewSchema,
  http: {
    method: 'DELETE',
    path: '/releases/{releaseId}/schedule',
    summary: "Take a release's date away",
    description: 'It keeps its items, and is being planned again.',
  },
  desk: 'action',
  run(ctx, input): Promise<ReleaseView> {
    return ctx.db.transaction(async (tx) => {
      const { id, state } = await lockWholeRelease(tx, ctx, input)
      if (state !== 'planning') await undateRelease(tx, ctx, id)
      return readRelease(tx, ctx, id)
    })
  },
})

/** Records that a dated release, which still has its items and its date, is about to lose them, and tells its people. */
export async function recordCancellation(tx: Queryable, ctx: Context, id: string, reason: string): Promise<void> {
  await recordReleaseEvent(tx, ctx, 'release.cancelled', id, { state: null })
  await tx.$executeRaw(
    queueReleaseNotices(
      ctx,
      'cancelled',
      reason,
      fragment((r) => sql`${r}.id = ${id}::uuid`),
    ),
  )
}

/** Takes the date from a release that is locked with its documents. */
export async function undateRelease(tx: Queryable, ctx: Context, id: string): Promise<void> {
  await recordCancellation(tx, ctx, id, 'It keeps its pages, and has no date.')
  await tx.$executeRaw`
    UPDATE releases SET revision = revision + 1, trigger = 'instant', due_at = NULL, backdated = FALSE, not_after = NULL,
      scheduled_by = NULL, authorized_by = NULL, suspension = NULL
    WHERE id = ${id}::uuid`
  await undateItems(tx, ctx, ofRelease(id), id)
}

/** Makes the items that `where` picks, whose documents are locked, those of a release with no date. Each keeps its version. */
export async function undateItems(tx: Queryable, ctx: Context, where: Fragment, releaseId: string): Promise<void> {
  const shared = await sharedTimelines(tx, where)
  await tx.$executeRaw`
    UPDATE schedules s SET release_id = ${releaseId}::uuid, state = NULL, trigger = 'instant', due_at = NULL, ready_at = NULL,
      backdated = FALSE, not_after = NULL, suspension = NULL, attempts = 0, last_error = NULL, deployment_id = NULL,
      text_requested_by = NULL, text_accepted_by = NULL,
      pins_draft = pins_draft AND version_id = (SELECT current_version_id FROM documents WHERE id = s.document_id)
    WHERE ${where('s')}`
  await reviewTimelines(tx, ctx, shared)
}
