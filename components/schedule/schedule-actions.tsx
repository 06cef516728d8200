'use client'

import type { ReactNode } from 'react'
import type { z } from 'zod'
import type { Action } from '@/components/data/failure'
import { requiredContext } from '@/components/data/required-context'
import type { DeploymentView } from '@/lib/publishing/deployments/deployments'
import type { RevertPreview } from '@/lib/publishing/deployments/preview-revert'
import type { revertDeploymentSchema } from '@/lib/publishing/deployments/revert'
import type { cancelScheduleSchema } from '@/lib/publishing/schedules/cancel-schedule'
import type { confirmScheduleSchema } from '@/lib/publishing/schedules/confirm-schedule'
import type { ScheduleId } from '@/lib/publishing/schedules/get-schedule'
import type { ShownSlot } from '@/lib/publishing/schedules/get-slot'
import type { moveSlotSchema } from '@/lib/publishing/schedules/move-slot'
import type { requestPublishSchema } from '@/lib/publishing/schedules/request-publish'
import type { schedulePublishSchema } from '@/lib/publishing/schedules/schedule-publish'
import type { scheduleUnpublishSchema } from '@/lib/publishing/schedules/schedule-unpublish'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'

type OnDeployment = Action<{ deploymentId: string }, DeploymentView>

/** Several screens share these, so the workspace's layout provides them, where other actions are passed as props. */
export interface ScheduleActions {
  schedule: Action<z.input<typeof schedulePublishSchema>, ScheduleView>
  confirm: Action<z.input<typeof confirmScheduleSchema>, ScheduleView>
  scheduleUnpublish: Action<z.input<typeof scheduleUnpublishSchema>, ScheduleView>
  requestPublish: Action<z.input<typeof requestPublishSchema>, ScheduleView>
  cancel: Action<z.input<typeof cancelScheduleSchema>, ScheduleView>
  retry: Action<ScheduleId, ScheduleView>
  moveSlot: Action<z.input<typeof moveSlotSchema>, { moved: number; publishAt: string }>
  cancelSlot: Action<ShownSlot, { cancelled: number }>
  retryDeployment: OnDeployment
  revert: Action<z.input<typeof revertDeploymentSchema>, RevertPreview>
  approveRevert: OnDeployment
  cancelRevert: OnDeployment
}

const [ActionsContext, useScheduleActions] = requiredContext<ScheduleActions>('The set of schedule actions')

export { useScheduleActions }

export function ScheduleActionsProvider({
  actions,
  children,
}: {
  actions: ScheduleActions
  children: ReactNode
}): ReactNode {
  return <ActionsContext value={actions}>{children}</ActionsContext>
}
