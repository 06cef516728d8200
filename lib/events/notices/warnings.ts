import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/platform/time/wall-time'
import type { NoticeKind } from './kinds'

/** One that begins to wait inside its last hour gets its reminder this much later, since an edit is often confirmed at once. */
const LATE_REMINDER_MS = 10 * MINUTE_MS

/** Keeps the look at a slot's stragglers out of the way of its cohort. */
const MISSED_AFTER_MS = 2_000

/** A schedule that waits for a person, as the sweep finds it. Instants are in milliseconds. */
export interface Waiting {
  state: 'needs_reconfirm' | 'needs_approval'
  dueAt: number
  /** Nobody has heard of it yet, and it has been waiting since `lookAt`. */
  isNew: boolean
  lookAt: number
}

interface Warnings {
  kinds: NoticeKind[]
  /** Null when there will be nothing more to say. */
  nextLookAt: number | null
}

/** What there is to say now. A stage that passed while nothing was sweeping is left out, since a later one says more. */
export function warningsFor({ state, dueAt, isNew, lookAt }: Waiting, now: number): Warnings {
  const left = dueAt - now
  const missedAt = dueAt + MISSED_AFTER_MS
  const next = (...instants: number[]): number => instants.find((at) => at > now && at < dueAt) ?? missedAt

  if (!isNew) {
    if (left <= 0) return { kinds: ['missed'], nextLookAt: null }
    return { kinds: [left <= HOUR_MS ? 'hour_before' : 'day_before'], nextLookAt: next(dueAt - HOUR_MS) }
  }
  const first = state === 'needs_approval' ? 'requested' : 'suspended'
  if (left > 0) return { kinds: [first], nextLookAt: next(dueAt - DAY_MS, dueAt - HOUR_MS, now + LATE_REMINDER_MS) }
  // Back-dated, asked for in place of Publish now, or overdue already: it had no slot left to miss.
  if (dueAt <= lookAt) return { kinds: [first], nextLookAt: null }
  return { kinds: first === 'requested' ? [first, 'missed'] : ['missed'], nextLookAt: null }
}

/** The same for a schedule that a pause has held `since` then. Its first word is the reminder for the time that is left. */
export function pauseWarningsFor(held: Omit<Waiting, 'state'> & { since: number }, now: number): Warnings {
  const { dueAt, since, isNew, lookAt } = held
  if (dueAt - now > DAY_MS) return { kinds: [], nextLookAt: dueAt - DAY_MS }
  // Either the pause did not cost it its slot, or that has been said.
  const isOldNews = isNew ? dueAt <= since : lookAt > dueAt + MISSED_AFTER_MS
  if (isOldNews) return { kinds: [], nextLookAt: null }
  return warningsFor({ state: 'needs_reconfirm', dueAt, isNew: false, lookAt }, now)
}
