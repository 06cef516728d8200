'use server'

import { deploymentIdSchema } from '@/lib/publishing/deployments'
import { retryDeployment } from '@/lib/publishing/retry'
import { action } from './action'

export const retryDeploymentAction = action(deploymentIdSchema, retryDeployment)
