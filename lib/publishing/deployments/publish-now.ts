import { requireCurrentVersion, requireLiveVersion } from '@/lib/content/documents/document-state'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { readDocument } from '@/lib/content/documents/read-document'
import type { Context } from '@/lib/identity/access/context'
import { requireMay } from '@/lib/identity/access/permissions'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { arm, atOnce } from '@/lib/publishing/schedules/arm'
import { requireSchedulesAsShown, type ExpectedSchedules } from '@/lib/publishing/schedules/as-shown'
import { cancelSchedules } from '@/lib/publishing/schedules/cancel-schedules'
import { requireInOrder, requirePublishable } from '@/lib/publishing/schedules/obstacles'
import { withRedate } from '@/lib/publishing/schedules/redate'
import type { BaseChange } from '@/lib/publishing/schedules/review-timelines'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import { currentVersion, following, type Target } from '@/lib/publishing/schedules/targets'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import { deployNow } from './deploy-now'
import { chosenByHand, publishVersions } from './publish-versions'
import { changeWithHooks, currentVersionChange } from './status-hooks'

/**
 * Publishes the version that the actor saw, as a cohort of one, and cancels its pending publication. On a built site it must wait
 * for its build, so there it is armed for the present instant, and the sweep runs the hooks.
 */
export function publishNow(
  ctx: Context,
  input: {
    documentId: string
    expectedVersionId: string
    expectedSchedules?: ExpectedSchedules
    previousVersionId?: string
    redate?: boolean
  },
): Promise<DocumentView> {
  return changeWithHooks(ctx, input.documentId, {
    check(document) {
      requireMay(ctx, 'publish', document.collection)
      requireCurrentVersion(document, input.expectedVersionId)
      requirePublishable(document)
      const waits = waitsFor(hasBuiltSite(ctx), document.collection)
      if (waits === 'approval') {
        const rule = `Pages in ${document.collection.name} need a second approver.`
        throw new Refusal(
          'INVALID_TRANSITION',
          `${rule} Request publication or schedule it, and someone else approves.`,
        )
      }
      if (waits) requireSchedulingOn(ctx)
      else if (document.live) requireLiveVersion(document, input.previousVersionId)
      return waits ? [] : currentVersionChange(document, 'published')
    },
    async apply(tx, document) {
      const [time, target] = [
        atOnce(ctx, await databaseNow(tx)),
        withRedate(document, following(currentVersion(document), input), input.redate),
      ]
      requireInOrder(document, 'publish', time)
      await requireSchedulesAsShown(tx, ctx, { document, kinds: ['publish'] }, input.expectedSchedules)
      await cancelSchedules(tx, ctx, [document], 'published', ['publish'])
      if (waitsFor(hasBuiltSite(ctx), document.collection))
        await arm(tx, ctx, 'schedule.created', { kind: 'publish', time, targets: [target] })
      else await publishAtOnce(tx, ctx, target)
      return readDocument(tx, ctx, document.id)
    },
  })
}

export async function publishAtOnce(tx: Queryable, ctx: Context, target: Target, cause?: BaseChange): Promise<void> {
  await deployNow(tx, ctx, { badge: 'Pages' }, (deploymentId, at) =>
    publishVersions(tx, ctx, { deploymentId, at, cause, chosen: chosenByHand([target], at) }),
  )
}
