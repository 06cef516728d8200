import { Refusal } from '@/lib/platform/refusal'
import { whyNotOwn } from './approval-wording'
import { ERASES_CORRECTION, NO_RETRY_WHILE_PAUSED } from './obstacles'
import type { ScheduleAction, ScheduleView } from './schedule-view'
import { situationOf, takesCurrent } from './situation'

export type ActionName = keyof ScheduleView['actions']

/** What may be done to a schedule. Screens offer exactly this, and the operations refuse by it, with `requireAction`. */
export function actionsOf(
  schedule: Omit<ScheduleView, 'actions'>,
  schedulingOff: string | null,
): ScheduleView['actions'] {
  const { kind, state, kept, blocker, keepBlocker } = schedule
  const armsCurrent = takesCurrent(schedule)
  const hasNewer = kind === 'publish' && schedule.versionId !== schedule.currentVersionId
  const inUndo = schedule.revertsId && 'This is part of an undo, which is approved whole, from its deployment.'

  function unless(reason: string | null, { armsText } = { armsText: false }): ScheduleAction {
    const unavailable = schedulingOff ?? reason
    if (unavailable) return { unavailable }
    return armsText && kind === 'publish' && schedule.baseChanged ? { notInSelection: ERASES_CORRECTION } : {}
  }

  return {
    ...(state === 'needs_reconfirm' && {
      confirm: unless(inUndo ?? (armsCurrent ? blocker : keepBlocker), { armsText: true }),
    }),
    ...(hasNewer && armsCurrent && { keep: unless(keepBlocker, { armsText: true }) }),
    ...(hasNewer && !armsCurrent && { replace: unless(blocker, { armsText: true }) }),
    ...(state === 'needs_approval' && { approve: unless(schedule.ownRequest ? whyNotOwn(schedule) : inUndo) }),
    ...(situationOf(schedule) === 'overdue' && { retry: unless(null) }),
    reschedule:
      kind === 'correct'
        ? unless('A correction or an undo has no time to change.')
        : unless(kept ? keepBlocker : blocker, { armsText: armsCurrent }),
    cancel: {},
  }
}

/** Why an action would be refused, alone or for a selection. Null if it may be done. */
export function whyUnavailable(schedule: ScheduleView, name: ActionName, { inSelection = false } = {}): string | null {
  const action = schedule.actions[name]
  if (action) return action.unavailable ?? ((inSelection && action.notInSelection) || null)
  if (name !== 'retry')
    return `${schedule.lastAuthorizedBy.name} has already authorized this, so it needs no confirming.`
  return schedule.paused ? NO_RETRY_WHILE_PAUSED : 'This page is not overdue, so there is nothing to retry.'
}

export function requireAction(schedule: ScheduleView, name: ActionName, options?: { inSelection: boolean }): void {
  const reason = whyUnavailable(schedule, name, options)
  if (reason) throw new Refusal(name === 'approve' && schedule.ownRequest ? 'FORBIDDEN' : 'INVALID_TRANSITION', reason)
}

/** The action that a schedule waits for from a person who has read its changes, if it waits for one. */
export function reviewAwaited({ actions }: ScheduleView): 'confirm' | 'approve' | null {
  return actions.approve ? 'approve' : actions.confirm ? 'confirm' : null
}
