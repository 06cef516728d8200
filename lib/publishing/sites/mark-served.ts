import { sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { setPageCounts } from '@/lib/publishing/deployments/page-counts'
import { markLive, noteNeverServed } from '@/lib/publishing/deployments/transitions'
import { recordStep, timeOfStep, type Build } from './builds'
import type { BuiltSiteContext } from './site-state'

/**
 * Marks live all that an activated build carries, and any earlier build whose activation never ended, each as of the
 * switch that first served it. Gives the deployments of cohorts, whose after hooks are now due.
 */
export async function markServed(tx: Queryable, ctx: BuiltSiteContext, build: Build): Promise<string[]> {
  const where = { workspaceId: ctx.workspace.id, state: 'decided' } as const
  const builds = await tx.build.findMany({
    where,
    select: {
      deploymentId: true,
      expectedAt: true,
      steps: true,
      deployments: {
        where: { status: { notIn: ['live', 'superseded'] } },
        select: { id: true, plannedAt: true, releaseId: true },
      },
    },
    orderBy: { createdAt: 'asc' },
  })
  const switches = builds.map(({ steps }) => timeOfStep({ steps: steps as Build['steps'] }, 'switched'))
  for (const [index, { deploymentId, expectedAt, deployments }] of builds.entries()) {
    const servedAt = switches.slice(index).find(Boolean)
    const sameSwitch = builds.slice(index + 1, switches.indexOf(servedAt, index) + 1)
    const later = sameSwitch.flatMap((each) => each.deployments.map(({ id }) => id))
    for (const { id, plannedAt, releaseId } of deployments) {
      if (!(await dropNeverServed(tx, id, later))) continue
      await markLive(tx, ctx, id, id === deploymentId || releaseId ? expectedAt : plannedAt, servedAt)
    }
  }
  await recordStep(tx, build, 'merged')
  await tx.build.updateMany({ where, data: { state: 'live', targetIds: [] } })
  const cohorts = builds.flatMap(({ deploymentId, deployments }) => [
    ...(deploymentId ? [deploymentId] : []),
    ...deployments.filter(({ releaseId }) => releaseId).map(({ id }) => id),
  ])
  return [...new Set(cohorts)]
}

/**
 * Strikes from a deployment the pages that the `later` ones, which reached the site by the same switch, unpublished again.
 * No reader saw them, so no hook or webhook may say that they are live. False if that leaves it with nothing.
 */
async function dropNeverServed(tx: Queryable, id: string, later: string[]): Promise<boolean> {
  if (later.length === 0) return true
  const dropped = await tx.$executeRaw`
    DELETE FROM deployment_pages WHERE deployment_id = ${id}::uuid AND version_id IS NOT NULL
      AND version_id IS DISTINCT FROM previous_version_id
      AND document_id IN (SELECT document_id FROM deployment_pages WHERE deployment_id = ANY(${uuids(later)}) AND version_id IS NULL)`
  if (dropped === 0) return true
  await withdrawDeliveries(tx, id)

  const left = await tx.deploymentPage.groupBy({ by: ['collectionId'], where: { deploymentId: id }, _count: true })
  const counts = Object.fromEntries(left.map(({ collectionId, _count }) => [collectionId, _count]))
  if (left.length > 0) await setPageCounts(tx, id, counts)
  await noteNeverServed(tx, id, left.length === 0)
  return left.length > 0
}

/** Deletes the webhook deliveries of a deployment's struck pages. A Slack message stands for many, so it is made again from the rest. */
async function withdrawDeliveries(tx: Queryable, id: string): Promise<void> {
  const kept = sql`
    SELECT e.id FROM deployment_pages p JOIN audit_events e USING (document_id)
    WHERE p.deployment_id = ${id}::uuid AND e.action = 'document.published' AND e.details->>'deploymentId' = ${id}`
  const withdrawn = await tx.$queryRaw<{ id: string }[]>`
    WITH withdrawn AS (
      DELETE FROM webhook_deliveries USING audit_events e, webhooks w
      WHERE held_for = ${id}::uuid AND e.id = event_id AND e.action = 'document.published' AND w.id = webhook_id
        AND (w.format = 'slack' OR e.id NOT IN (${kept}))
      RETURNING w.id, w.format
    )
    SELECT DISTINCT id FROM withdrawn WHERE format = 'slack'`
  await tx.$executeRaw`
    INSERT INTO webhook_deliveries (webhook_id, event_id, per_page, held_for, more, state)
    SELECT webhook_id, min(kept.id), TRUE, ${id}::uuid, count(*) - 1, 'held'
    FROM unnest(${uuids(withdrawn.map((each) => each.id))}) webhook_id, (${kept}) kept GROUP BY webhook_id`
}
