import { plural } from '@/lib/core/words'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'

export type Noun = 'publication' | 'takedown' | 'correction' | 'undo'

export function nounOf({ kind, revertsId }: Pick<ScheduleView, 'kind' | 'revertsId'>): Noun {
  if (kind === 'correct') return revertsId ? 'undo' : 'correction'
  return kind === 'publish' ? 'publication' : 'takedown'
}

/** What cancelling it ends. A publication is called its schedule there, since no live page is affected. */
export function cancelledNounOf(schedule: ScheduleView): string {
  return schedule.kind === 'publish' ? 'schedule' : nounOf(schedule)
}

/** What will happen to a page. */
export const VERBS: Record<Noun, string> = {
  publication: 'go live',
  takedown: 'come down',
  correction: 'be corrected',
  undo: 'be put back',
}

export function verbOf(schedule: ScheduleView): string {
  return VERBS[schedule.removes ? 'takedown' : nounOf(schedule)]
}

/** The two halves of a sentence that `will` joins. */
export interface Change {
  subject: string
  verb: string
}

/** `3 pages`, and `go live and 1 will come down`. */
export function changeOf(
  { pageCount, removals }: { pageCount: number; removals: number },
  verb = VERBS.publication,
): Change {
  if (removals === pageCount && removals > 0) return { subject: plural(removals, 'page'), verb: VERBS.takedown }
  const others = removals > 0 ? ` and ${removals.toLocaleString('en')} will ${VERBS.takedown}` : ''
  return { subject: plural(pageCount - removals, 'page'), verb: verb + others }
}

export const ONCE_APPROVED = 'once a second person approves'

export function names(people: { name: string }[]): string {
  return new Intl.ListFormat('en').format(people.map(({ name }) => name))
}

/** The toast after a request. `what` is the instant, if one was asked for. */
export function awaitingApproval(what = 'it'): string {
  return `Waiting for a second person to approve ${what}`
}

/** The toast after Retry. */
export const RETRIED = 'It will be tried with the next sweep'
