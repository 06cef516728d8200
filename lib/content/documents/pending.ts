import type { Status } from './status'

/** `correct` is a correction or an undo that waits for its approval or its build. A document has at most one of each. */
export const SCHEDULE_KINDS = ['publish', 'unpublish', 'correct'] as const

export type ScheduleKind = (typeof SCHEDULE_KINDS)[number]

export const SCHEDULE_STATES = ['armed', 'needs_reconfirm', 'needs_approval'] as const

export type ScheduleState = (typeof SCHEDULE_STATES)[number]

export const RELEASE_STATES = ['planning', ...SCHEDULE_STATES, 'live'] as const

export type ReleaseState = (typeof RELEASE_STATES)[number]

/** What a change does to its page. */
export const ACTIONS = ['publish', 'unpublish'] as const

/** What the rules need to know of one of a document's schedules. */
export interface Pending {
  state: ScheduleState
  /** Null if the schedule unpublishes the page. */
  version: { id: string; status: Status } | null
  at: string
  /** The schedule keeps its version, and later saves do not suspend it. */
  kept: boolean
}
