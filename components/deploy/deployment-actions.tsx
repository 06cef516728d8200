'use client'

import { Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { RETRIED } from '@/components/schedule/wording'
import { Button, ButtonLink } from '@/components/ui/button'
import type { DeploymentView } from '@/lib/publishing/deployments/deployments'
import { NO_RETRY_WHILE_PAUSED, OWN_REQUEST } from '@/lib/publishing/schedules/obstacles'

export const WITHDRAWN = 'Its pages have been edited, moved or cancelled since, so it will not be tried again.'

export function hasActions({ status, needsApproval, needsReconfirm }: DeploymentView): boolean {
  return status === 'live' || status === 'failed' || needsApproval || needsReconfirm
}

export function DeploymentActions({
  deployment,
  onUndo,
}: {
  deployment: DeploymentView
  onUndo: () => void
}): ReactNode {
  const { workspace } = useDesk()
  const retry = useAction('retryDeployment', { success: RETRIED })
  const approve = useAction('approveRevert', {
    success: `Undo ${deployment.needsApproval ? 'approved' : 'confirmed'}`,
  })
  const cancel = useAction('cancelRevert', { success: 'Undo cancelled' })
  const { id: deploymentId, status, needsApproval, needsReconfirm, ownRequest, paused, retryAt } = deployment

  if (needsApproval || needsReconfirm) {
    return (
      <>
        <ButtonLink variant="ghost" href={`/w/${workspace.slug}/queue?kind=correct`} className="mr-auto -ml-3">
          Read the changes in the queue
        </ButtonLink>
        <Button pending={cancel.isPending} onClick={() => cancel.mutate({ deploymentId })}>
          Cancel undo
        </Button>
        <Button
          variant="primary"
          pending={approve.isPending}
          unavailable={ownRequest && OWN_REQUEST}
          onClick={() => approve.mutate({ deploymentId })}
        >
          {needsApproval ? 'Approve' : 'Confirm'}
        </Button>
      </>
    )
  }
  return status === 'live' ? (
    <Button onClick={onUndo}>
      <Undo2 />
      Undo
    </Button>
  ) : (
    <Button
      variant="primary"
      pending={retry.isPending}
      unavailable={paused ? NO_RETRY_WHILE_PAUSED : !retryAt && WITHDRAWN}
      onClick={() => retry.mutate({ deploymentId })}
    >
      Retry
    </Button>
  )
}
