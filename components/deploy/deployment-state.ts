import type { State } from '@/components/ui/state-badge'
import type { DeploymentView } from '@/lib/publishing/deployments/deployments'

/** What a deployment waits for outranks its status, unless that is a failure. */
export function deploymentState({ status, needsApproval, needsReconfirm, paused }: DeploymentView): State {
  if (needsApproval) return 'needs_approval'
  if (needsReconfirm) return 'needs_reconfirm'
  return paused && status !== 'failed' ? 'paused' : status
}
