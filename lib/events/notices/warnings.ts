import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/platform/time/wall-time'
import type { NoticeKind } from './kinds'

/**
 * A schedule that begins to wait within its last hour gets its reminder this much later, since an edit is often
 * confirmed at once.
 */
const LATE_REMINDER_MS = 10 * MINUTE_MS

/** A missed slot is reported this long after its instant, so that the check does not compete with the slot's cohort. */
const MISSED_AFTER_MS = 2_000

/** A schedule that waits for a person, as the sweep finds it. Instants are in milliseconds. */
interface Waiting {
  state: 'needs_reconfirm' | 'needs_approval'
  dueAt: number
  /** The schedule has had no notice yet, and has been waiting since `checkAt`. */
  isNew: boolean
  checkAt: number
}

interface Warnings {
  kinds: NoticeKind[]
  /** Null when no further warning can come. */
  nextCheckAt: number | null
}

/** The warnings that are due now. A stage that passed while no sweep ran is left out, since a later one says more. */
export function warningsFor({ state, dueAt, isNew, checkAt }: Waiting, now: number): Warnings {
  const left = dueAt - now
  const missedAt = dueAt + MISSED_AFTER_MS
  const next = (...instants: number[]): number => instants.find((at) => at > now && at < dueAt) ?? missedAt

  if (!isNew) {
    if (left <= 0) return { kinds: ['missed'], nextCheckAt: null }
    return { kinds: [left <= HOUR_MS ? 'hour_before' : 'day_before'], nextCheckAt: next(dueAt - HOUR_MS) }
  }
  const first = state === 'needs_approval' ? 'requested' : 'suspended'
  if (left > 0) return { kinds: [first], nextCheckAt: next(dueAt - DAY_MS, dueAt - HOUR_MS, now + LATE_REMINDER_MS) }
  // A schedule that was back-dated, stands in for Publish now or was overdue already had no slot left to miss.
  if (dueAt <= checkAt) return { kinds: [first], nextCheckAt: null }
  return { kinds: first === 'requested' ? [first, 'missed'] : ['missed'], nextCheckAt: null }
}

/**
 * The warnings that are due for a schedule that has been paused `since` then. Its first is the reminder for the time
 * that is left.
 */
export function pauseWarningsFor(paused: Omit<Waiting, 'state'> & { since: number }, now: number): Warnings {
  const { dueAt, since, isNew, checkAt } = paused
  if (dueAt - now > DAY_MS) return { kinds: [], nextCheckAt: dueAt - DAY_MS }
  // Nothing is due if the pause did not cost the schedule its slot, or if that has been reported.
  const isSettled = isNew ? dueAt <= since : checkAt > dueAt + MISSED_AFTER_MS
  if (isSettled) return { kinds: [], nextCheckAt: null }
  return warningsFor({ state: 'needs_reconfirm', dueAt, isNew: false, checkAt }, now)
}
