'use server'

import { z } from 'zod'
import { deploymentIdSchema } from '@/lib/publishing/deployments/deployments'
import { pageOfRevert } from '@/lib/publishing/deployments/preview-revert'
import { retryDeployment } from '@/lib/publishing/deployments/retry'
import { revertDeployment, revertDeploymentSchema } from '@/lib/publishing/deployments/revert'
import { approveRevert, cancelRevert } from '@/lib/publishing/deployments/settle-revert'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { resumeWorkspace } from '@/lib/publishing/schedules/resume-workspace'
import { action } from './action'

export const retryDeploymentAction = action(deploymentIdSchema, retryDeployment)
export const revertDeploymentAction = action(revertDeploymentSchema, async (ctx, input) =>
  pageOfRevert(await revertDeployment(ctx, input)),
)
export const approveRevertAction = action(deploymentIdSchema, approveRevert)
export const cancelRevertAction = action(deploymentIdSchema, cancelRevert)
export const pauseAction = action(z.strictObject({}), pauseWorkspace)
export const resumeAction = action(z.strictObject({}), resumeWorkspace)
