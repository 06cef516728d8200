import type { Queryable } from '@/lib/platform/db/sql'
import { markLive } from '@/lib/publishing/deployments/transitions'
import { recordStep, timeOfStep, type Build } from './builds'
import { dropNeverServed } from './never-served'
import type { SiteContext } from './site-state'

/**
 * Marks live all that an activated build carries, and any earlier build whose activation never ended, each as of the
 * switch that first served it. Gives the deployments of cohorts, whose after hooks are now due.
 */
export async function markServed(tx: Queryable, ctx: SiteContext, build: Build): Promise<string[]> {
  const where = { workspaceId: ctx.workspace.id, state: 'decided' } as const
  const builds = await tx.build.findMany({
    where,
    select: {
      deploymentId: true,
      expectedAt: true,
      steps: true,
      deployments: { where: { status: { notIn: ['live', 'superseded'] } }, select: { id: true, plannedAt: true } },
    },
    orderBy: { createdAt: 'asc' },
  })
  const switches = builds.map(({ steps }) => timeOfStep({ steps: steps as Build['steps'] }, 'switched'))
  for (const [index, { deploymentId, expectedAt, deployments }] of builds.entries()) {
    const servedAt = switches.slice(index).find(Boolean)
    const sameSwitch = builds.slice(index + 1, switches.indexOf(servedAt, index) + 1)
    const later = sameSwitch.flatMap((each) => each.deployments.map(({ id }) => id))
    for (const { id, plannedAt } of deployments) {
      if (!(await dropNeverServed(tx, id, later))) continue
      await markLive(tx, ctx, id, id === deploymentId ? expectedAt : plannedAt, servedAt)
    }
  }
  await recordStep(tx, build, 'merged')
  await tx.build.updateMany({ where, data: { state: 'live', targetIds: [] } })
  return builds.flatMap(({ deploymentId }) => deploymentId ?? [])
}
