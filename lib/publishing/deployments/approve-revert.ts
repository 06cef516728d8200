import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { fragment, sql, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { approveRequests } from '@/lib/publishing/schedules/approve-requests'
import { arm } from '@/lib/publishing/schedules/arm'
import { cancelSchedulesWhere } from '@/lib/publishing/schedules/cancel-schedules'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import {
  deploymentIdSchema,
  deploymentViewSchema,
  readDeployment,
  requireDeploymentAction,
  type DeploymentView,
} from './deployments'
import { markSuperseded } from './transitions'

/** Approves all of an undo that waits for a second person, or confirms one that is suspended. It goes out with the next sweep. */
export const approveRevert = operation({
  input: deploymentIdSchema,
  output: deploymentViewSchema,
  http: {
    method: 'POST',
    path: '/deployments/{deploymentId}/approve',
    summary: 'Approve an undo as the second person',
  },
  desk: 'action',
  run(ctx, { deploymentId }): Promise<DeploymentView> {
    return ctx.db.transaction(async (tx) => {
      const schedules = await lockUndo(tx, ctx, deploymentId, 'approve')
      await approveRequests(tx, ctx, schedules)
      await confirmUndo(tx, ctx, deploymentId)
      return readDeployment(tx, ctx, deploymentId)
    })
  },
})

export const cancelRevert = operation({
  input: deploymentIdSchema,
  output: deploymentViewSchema,
  http: {
    method: 'POST',
    path: '/deployments/{deploymentId}/cancel',
    summary: 'Cancel an undo that waits for approval',
  },
  desk: 'action',
  run(ctx, { deploymentId }): Promise<DeploymentView> {
    return ctx.db.transaction(async (tx) => {
      await cancelSchedulesWhere(tx, ctx, await lockUndo(tx, ctx, deploymentId, 'cancel'), 'requested')
      await markSuperseded(tx, deploymentId, 'It was cancelled.')
      return readDeployment(tx, ctx, deploymentId)
    })
  },
})

async function confirmUndo(tx: Queryable, ctx: Context, deploymentId: string): Promise<void> {
  const suspended = await tx.schedule.findMany({ where: { deploymentId, state: 'needs_reconfirm' } })
  const releaseId = suspended[0]?.releaseId
  if (!releaseId) return
  const collections = await tx.collection.findMany({
    where: { id: { in: [...new Set(suspended.map(({ collectionId }) => collectionId))] } },
  })
  const undo = { releaseId, deploymentId, needsApproval: waitsFor(hasBuiltSite(ctx), ...collections) === 'approval' }
  const targets = suspended.map(({ documentId, versionId }) => ({ id: documentId, versionId }))
  await arm(tx, ctx, 'schedule.confirmed', { kind: 'correct', targets, undo })
}

/** Locks an undo that waits for a person, and gives the condition that picks its schedules. */
async function lockUndo(tx: Queryable, ctx: Context, id: string, action: 'approve' | 'cancel'): Promise<Fragment> {
  // Checked before the locks, so that a stranger takes none, and again under them.
  await requireDeploymentAction(tx, ctx, id, action)
  const schedules = fragment((s) => sql`${s}.deployment_id = ${id}::uuid`)
  await tx.$executeRaw`
    SELECT FROM collections WHERE id IN (SELECT collection_id FROM schedules s WHERE ${schedules('s')}) ORDER BY id FOR SHARE`
  await tx.$executeRaw`
    SELECT FROM documents WHERE id = ANY(ARRAY(SELECT document_id FROM schedules s WHERE ${schedules('s')}))
    ORDER BY id FOR NO KEY UPDATE`
  await requireDeploymentAction(tx, ctx, id, action)
  return schedules
}
