'use server'

import { action } from './action'

export const retryDeploymentAction = action('retryDeployment')
export const revertDeploymentAction = action('revertAsPreviewed')
export const approveRevertAction = action('approveRevert')
export const cancelRevertAction = action('cancelRevert')
export const pauseAction = action('pauseWorkspace')
export const resumeAction = action('resumeWorkspace')
