import { operation } from '@/lib/identity/access/operation'
import { forbidIf } from '@/lib/identity/access/permissions'
import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { retryDeployment } from '@/lib/publishing/deployments/retry'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import { findRelease, releaseIdSchema, whyNotOwnRelease } from './find-release'
import { getReleaseSummary } from './get-release'
import type { ReleaseSummary } from './release-view'

/** Retries an overdue release, with whatever failed beside it. One that no sweep has tried only needs a sweep started. */
export const retryRelease = operation({
  input: releaseIdSchema,
  desk: 'action',
  async run(ctx, input): Promise<ReleaseSummary> {
    forbidIf(whyNotOwnRelease(ctx, await findRelease(ctx.db.client, ctx, input.releaseId)))
    requireSchedulingOn(ctx)
    const { name, overdue, deploymentId, attempts } = await getReleaseSummary(ctx, input)
    if (!overdue)
      throw new Refusal('INVALID_TRANSITION', `${quoted(name)} is not overdue, so there is nothing to retry.`)
    if (deploymentId && attempts > 0) await retryDeployment(ctx, { deploymentId })
    else ctx.wakeSweep?.('retry')
    return getReleaseSummary(ctx, input)
  },
})
