import { isArmed } from '@/lib/content/documents/schedule-progress'
import { operation } from '@/lib/identity/access/operation'
import { recordEvent } from '@/lib/identity/audit/record'
import { Refusal } from '@/lib/platform/refusal'
import { requireAction } from '@/lib/publishing/schedules/available-actions'
import { getSchedule, scheduleIdSchema, type ScheduleId } from '@/lib/publishing/schedules/get-schedule'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import {
  deploymentIdSchema,
  deploymentViewSchema,
  readDeployment,
  requireDeploymentAction,
  type DeploymentView,
} from './deployments'
import { queueRetry } from './transitions'

export const retryDeployment = operation({
  input: deploymentIdSchema,
  output: deploymentViewSchema,
  http: {
    method: 'POST',
    path: '/deployments/{deploymentId}/retry',
    summary: 'Try a failed deployment again with the next sweep',
  },
  desk: 'action',
  run(ctx, input): Promise<DeploymentView> {
    return ctx.db.transaction(async (tx) => {
      const { id, status, collectionIds } = await requireDeploymentAction(tx, ctx, input.deploymentId, 'retry')
      const pages = await tx.$executeRaw`
        UPDATE schedules s SET ready_at = greatest(due_at, (SELECT utc_now()))
        WHERE workspace_id = ${ctx.workspace.id}::uuid AND deployment_id = ${id}::uuid AND attempts > 0 AND ${isArmed('s')}`
      if (status === 'building' || status === 'waiting' || !(await queueRetry(tx, id, pages > 0))) {
        const why = status === 'failed' ? 'its pages have been edited, moved or cancelled since' : 'it has not failed'
        throw new Refusal('INVALID_TRANSITION', `This deployment has nothing to retry: ${why}.`)
      }

      await recordEvent(tx, ctx, { action: 'deployment.retried', collectionIds, details: { deploymentId: id } })
      ctx.wakeSweep?.('retry')
      return readDeployment(tx, ctx, id)
    })
  },
})

/** Retries an overdue page, with whatever failed beside it. A page that no sweep has tried only needs a sweep started. */
export const retrySchedule = operation({
  input: scheduleIdSchema,
  desk: 'action',
  async run(ctx, input: ScheduleId): Promise<ScheduleView> {
    const schedule = await getSchedule(ctx, input)
    requireSchedulingOn(ctx)
    // A build may have begun since the button was shown, which is no reason to refuse.
    if (!schedule.waitsForBuild) requireAction(schedule, 'retry')
    if (!schedule.deploymentId || schedule.attempts === 0) {
      ctx.wakeSweep?.('retry')
      return schedule
    }
    const { retryAt } = await retryDeployment(ctx, { deploymentId: schedule.deploymentId })
    return { ...schedule, retryAt }
  },
})
