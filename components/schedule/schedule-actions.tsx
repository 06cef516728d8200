'use client'

import type { ReactNode } from 'react'
import type { z } from 'zod'
import type { Action } from '@/components/data/failure'
import { requiredContext } from '@/components/data/required-context'
import type { DocumentId } from '@/lib/content/get-document'
import type { confirmScheduleSchema } from '@/lib/scheduling/confirm-schedule'
import type { schedulePublishSchema } from '@/lib/scheduling/schedule-publish'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'

/** Several screens share these, so the workspace's layout provides them, where other actions are passed as props. */
export interface ScheduleActions {
  schedule: Action<z.input<typeof schedulePublishSchema>, ScheduleView>
  confirm: Action<z.input<typeof confirmScheduleSchema>, ScheduleView>
  cancel: Action<DocumentId, ScheduleView>
  retry: Action<DocumentId, ScheduleView>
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
