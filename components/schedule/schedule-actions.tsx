'use client'

import type { ReactNode } from 'react'
import type { z } from 'zod'
import type { Action } from '@/components/data/failure'
import { requiredContext } from '@/components/data/required-context'
import type { DocumentId } from '@/lib/content/get-document'
import type { confirmScheduleSchema } from '@/lib/scheduling/confirm-schedule'
import type { ShownSlot } from '@/lib/scheduling/get-slot'
import type { moveSlotSchema } from '@/lib/scheduling/move-slot'
import type { schedulePublishSchema } from '@/lib/scheduling/schedule-publish'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'

/** Several screens share these, so the workspace's layout provides them, where other actions are passed as props. */
export interface ScheduleActions {
  schedule: Action<z.input<typeof schedulePublishSchema>, ScheduleView>
  confirm: Action<z.input<typeof confirmScheduleSchema>, ScheduleView>
  cancel: Action<DocumentId, ScheduleView>
  retry: Action<DocumentId, ScheduleView>
  moveSlot: Action<z.input<typeof moveSlotSchema>, { moved: number; publishAt: string }>
  cancelSlot: Action<ShownSlot, { cancelled: number }>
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
