import type { Queryable } from '@/lib/db/sql'
import { markLive } from '@/lib/publishing/record-deployment'
import { recordStep, timeOfStep, type Build } from './builds'
import type { SiteContext } from './site-state'

/**
 * Marks live, as of the switch, all that an activated build carries. That includes any earlier build that was decided
 * and never activated. Gives the deployments of cohorts, whose after hooks are now due.
 */
export async function markServed(tx: Queryable, ctx: SiteContext, build: Build): Promise<string[]> {
  const where = { workspaceId: ctx.workspace.id, state: 'decided' } as const
  const builds = await tx.build.findMany({
    where,
    select: {
      deploymentId: true,
      expectedAt: true,
      deployments: { where: { status: { notIn: ['live', 'superseded'] } } },
    },
    orderBy: { createdAt: 'asc' },
  })
  for (const { deploymentId, expectedAt, deployments } of builds) {
    for (const { id, plannedAt } of deployments) {
      await markLive(tx, ctx, id, id === deploymentId ? expectedAt : plannedAt, timeOfStep(build, 'switched'))
    }
  }
  await recordStep(tx, build, 'merged')
  await tx.build.updateMany({ where, data: { state: 'live', versionIds: [] } })
  return builds.flatMap(({ deploymentId }) => deploymentId ?? [])
}
