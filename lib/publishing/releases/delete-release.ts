import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { reviewTimelines, sharedTimelines } from '@/lib/publishing/schedules/review-timelines'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { recordCancellation } from './cancel-release'
import { lockWholeRelease, maybeShownReleaseSchema } from './find-release'
import { recordReleaseEvent } from './record-release-event'

export const deleteRelease = operation({
  input: maybeShownReleaseSchema,
  output: z.object({ id: z.string() }),
  http: {
    method: 'DELETE',
    path: '/releases/{releaseId}',
    summary: 'Delete a release that has not gone out',
    description: "The versions that were saved in it stay in their documents' history.",
  },
  desk: 'action',
  run(ctx, input): Promise<{ id: string }> {
    return ctx.db.transaction(async (tx) => {
      const { id, state } = await lockWholeRelease(tx, ctx, input)
      if (state !== 'planning') await recordCancellation(tx, ctx, id, 'The release was deleted.')
      await recordReleaseEvent(tx, ctx, 'release.deleted', id)
      const shared = await sharedTimelines(tx, ofRelease(id))
      await tx.release.delete({ where: { id } })
      await reviewTimelines(tx, ctx, shared)
      return { id }
    })
  },
})
