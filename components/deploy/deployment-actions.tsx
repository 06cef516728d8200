import { Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { RETRY_TOAST } from '@/components/schedule/wording'
import { Button, ButtonLink } from '@/components/ui/button'
import type { DeploymentView } from '@/lib/publishing/deployments/deployments'

export function DeploymentActions({
  deployment,
  onUndo,
}: {
  deployment: DeploymentView
  onUndo: () => void
}): ReactNode {
  const { workspace } = useDesk()
  const retry = useAction('retryDeployment', { success: RETRY_TOAST })
  const approve = useAction('approveRevert', {
    success: `Undo ${deployment.needsApproval ? 'approved' : 'confirmed'}`,
  })
  const cancel = useAction('cancelRevert', { success: 'Undo cancelled' })
  const { id: deploymentId, needsApproval, actions } = deployment

  if (actions.approve) {
    return (
      <>
        <ButtonLink variant="ghost" href={`/w/${workspace.slug}/queue?kind=correct`} className="mr-auto -ml-3">
          Read the changes in the queue
        </ButtonLink>
        <Button
          pending={cancel.isPending}
          unavailable={actions.cancel?.unavailable}
          onClick={() => cancel.mutate({ deploymentId })}
        >
          Cancel undo
        </Button>
        <Button
          variant="primary"
          pending={approve.isPending}
          unavailable={actions.approve.unavailable}
          onClick={() => approve.mutate({ deploymentId })}
        >
          {needsApproval ? 'Approve' : 'Confirm'}
        </Button>
      </>
    )
  }
  return actions.revert ? (
    <Button unavailable={actions.revert.unavailable} onClick={onUndo}>
      <Undo2 />
      Undo
    </Button>
  ) : (
    <Button
      variant="primary"
      pending={retry.isPending}
      unavailable={actions.retry?.unavailable}
      onClick={() => retry.mutate({ deploymentId })}
    >
      Retry
    </Button>
  )
}
