import { claimPaths } from '@/lib/content/documents/claim-paths'
import type { Context } from '@/lib/identity/access/context'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { fragment, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { arm, atOnce } from '@/lib/publishing/schedules/arm'
import { cancelSchedulesWhere } from '@/lib/publishing/schedules/cancel-schedules'
import { ofKind } from '@/lib/publishing/schedules/schedule-sql'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import type { Target } from '@/lib/publishing/schedules/targets'
import { waitsFor, type WaitsFor } from '@/lib/publishing/schedules/waits-for'
import { deployNow } from './deploy-now'
import type { Badge } from './deployment-sql'
import { addCounts, setPageCounts, type PageCounts } from './page-counts'
import type { RevertStep } from './plan-revert'
import { chosenByHand, publishVersions } from './publish-versions'
import { queueDeployment } from './transitions'
import { unpublishPages } from './unpublish-pages'

/** What the whole undo waits for. */
export function undoWaitsFor(ctx: Context, steps: RevertStep[]): WaitsFor {
  return waitsFor(hasBuiltSite(ctx), { requireSecondApprover: steps.some(({ needsApproval }) => needsApproval) })
}

/** Puts locked pages back now. Gives the new deployment's id. */
export function revertAtOnce(tx: Queryable, ctx: Context, revertsId: string, steps: RevertStep[]): Promise<string> {
  return deployNow(tx, ctx, { badge: badgeOf(steps), revertsId }, async (deploymentId, at) => {
    const counts: PageCounts = {}
    for (const batch of batches(steps, PAGES_PER_STATEMENT)) {
      const restored = targetsOf(batch.filter(({ versionId }) => versionId))
      const removed = targetsOf(batch.filter(({ versionId }) => !versionId))
      const ofRemoved = fragment((s) => sql`${s}.document_id = ANY(${uuids(removed.map(({ id }) => id))})`)
      await cancelSchedulesWhere(tx, ctx, ofRemoved, 'unpublished')
      await clearObstacles(tx, ctx, batch)
      addCounts(
        counts,
        await unpublishPages(tx, ctx, {
          deploymentId,
          at,
          cause: 'reverted',
          chosen: chosenByHand(removed, at, revertsId),
        }),
      )
      addCounts(
        counts,
        await publishVersions(tx, ctx, {
          deploymentId,
          at,
          cause: 'reverted',
          chosen: chosenByHand(restored, at, revertsId),
        }),
      )
    }
    return counts
  })
}

/** Leaves locked pages to the sweep, as a release with no name, which waits for its approval or its build. Gives its deployment's id. */
export async function queueRevert(
  tx: Queryable,
  ctx: Context,
  revertsId: string,
  steps: RevertStep[],
): Promise<string> {
  requireSchedulingOn(ctx)
  const time = atOnce(ctx, await databaseNow(tx))
  const deploymentId = await queueDeployment(tx, ctx, { badge: badgeOf(steps), plannedAt: time.at, revertsId })
  const counts: PageCounts = {}
  for (const { collectionId } of steps) addCounts(counts, { [collectionId]: 1 })
  await setPageCounts(tx, deploymentId, counts)

  await tx.release.create({
    data: {
      id: deploymentId,
      workspaceId: ctx.workspace.id,
      revertsId,
      trigger: 'ready',
      dueAt: time.at,
      timeZone: time.timeZone,
      createdBy: ctx.actor,
    },
  })
  const undo = { releaseId: deploymentId, deploymentId, needsApproval: undoWaitsFor(ctx, steps) === 'approval' }
  for (const batch of batches(steps, PAGES_PER_STATEMENT)) {
    await clearObstacles(tx, ctx, batch)
    await arm(tx, ctx, 'schedule.created', { kind: 'correct', time, targets: targetsOf(batch), undo })
  }
  return deploymentId
}

/** Takes the pages' former paths back, and cancels the publications that have nothing left to do. */
async function clearObstacles(tx: Queryable, ctx: Context, steps: RevertStep[]): Promise<void> {
  await claimPaths(
    tx,
    steps.flatMap(({ collectionId, documentId, formerPath: path }) =>
      path ? [{ collectionId, documentId, path }] : [],
    ),
  )
  const overtaken = steps.filter(({ versionId, schedule }) => versionId && schedule === 'cancelled')
  await cancelSchedulesWhere(tx, ctx, ofKind('publish', targetsOf(overtaken)), 'restored')
}

export function targetsOf(steps: RevertStep[]): Target[] {
  return steps.map(({ documentId, versionId }) => ({ id: documentId, versionId }))
}

function badgeOf(steps: RevertStep[]): Badge {
  return steps.some(({ versionId }) => versionId) ? 'Pages' : 'Removal'
}
