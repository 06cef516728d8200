export const SCHEDULE_STATES = ['armed', 'needs_reconfirm', 'needs_approval'] as const

export type ScheduleState = (typeof SCHEDULE_STATES)[number]

export type Situation = 'unscheduled' | 'building' | 'overdue' | ScheduleState

export type Offer = 'schedule' | 'publish_now' | 'confirm' | 'approve' | 'retry' | 'reschedule' | 'cancel'

const OFFERS: Record<Situation, Offer[]> = {
  unscheduled: ['schedule', 'publish_now'],
  armed: ['reschedule', 'cancel'],
  needs_reconfirm: ['confirm', 'reschedule', 'cancel'],
  needs_approval: ['approve', 'reschedule', 'cancel'],
  building: ['reschedule', 'cancel'],
  overdue: ['retry', 'reschedule', 'cancel'],
}

/** Waiting for a person outranks being late, since nothing goes out until they act. */
export function situationOf(
  schedule: { state: ScheduleState; overdue: boolean; waitsForBuild: boolean } | null,
): Situation {
  if (!schedule) return 'unscheduled'
  if (schedule.waitsForBuild) return 'building'
  return schedule.state === 'armed' && schedule.overdue ? 'overdue' : schedule.state
}

/** What the editor and the queue offer someone who may publish, the likeliest first. */
export function offersFor(situation: Situation): Offer[] {
  return OFFERS[situation]
}
