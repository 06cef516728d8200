import { formatWeekday, formatWithZone } from '@/lib/platform/time/format'
import { plural, quoted } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'

export type Noun = 'publication' | 'takedown' | 'correction' | 'undo'

export function nounOf({ kind, revertsId }: Pick<ScheduleView, 'kind' | 'revertsId'>): Noun {
  if (kind === 'correct') return revertsId ? 'undo' : 'correction'
  return kind === 'publish' ? 'publication' : 'takedown'
}

/** What to call a schedule that is being cancelled. "Cancel publication" would suggest that a live page is affected. */
export function cancelledNounOf(schedule: ScheduleView): string {
  return schedule.kind === 'publish' ? 'schedule' : nounOf(schedule)
}

/** What will happen to a page. */
export const VERBS: Record<Noun, string> = {
  publication: 'go live',
  takedown: 'be unpublished',
  correction: 'be corrected',
  undo: 'be put back',
}

export function verbOf(schedule: ScheduleView): string {
  return VERBS[schedule.removes ? 'takedown' : nounOf(schedule)]
}

/** The two halves of a sentence that `will` joins. */
export interface ChangeWording {
  subject: string
  verb: string
  /** What the whole change waits for, such as `ONCE_APPROVED`. */
  condition?: string
  /** Sentences about the pages that the change leaves out. */
  rest?: string
}

export interface ChangeCounts {
  publications: number
  removals: number
}

/** Words a tally as a subject and a verb, such as `3 pages` and `go live and 1 will be unpublished`. */
export function describeCounts({ publications, removals }: ChangeCounts, verb = VERBS.publication): ChangeWording {
  if (publications === 0 && removals > 0) return { subject: plural(removals, 'page'), verb: VERBS.takedown }
  const others = removals > 0 ? ` and ${removals.toLocaleString('en')} will ${VERBS.takedown}` : ''
  return { subject: plural(publications, 'page'), verb: verb + others }
}

interface Forecast {
  /** The pages that need no further approval or confirmation. */
  ready: ChangeCounts
  waiting: ChangeCounts
  /** How many takedowns have no page to remove. */
  idle?: number
}

/** What a new time does to several pages. Those that wait for a person, on a `condition`, are counted apart. */
export function describeForecast({ ready, waiting, idle = 0 }: Forecast, condition: string): ChangeWording {
  const isAny = ({ publications, removals }: ChangeCounts): boolean => publications + removals > 0
  if (!isAny(ready)) {
    const change = isAny(waiting) ? { ...describeCounts(waiting), condition } : { subject: 'Nothing', verb: 'change' }
    return { ...change, rest: idleNote(idle) }
  }
  const more = (waiting.publications || waiting.removals).toLocaleString('en')
  const later = isAny(waiting) ? `${more} more will ${describeCounts(waiting).verb} only ${condition}.` : ''
  return { ...describeCounts(ready), rest: `${later} ${idleNote(idle)}`.trim() }
}

export const NOTHING_TO_UNPUBLISH = 'The page is not set to be live by then, so there may be nothing to unpublish.'

export function idleNote(count: number): string {
  if (count === 0) return ''
  return `${plural(count, 'takedown is of a page that is', 'takedowns are of pages that are')} not set to be live by then.`
}

/** A change as a whole sentence. `when` is a phrase such as `on Monday`. */
export function sentenceOf({ subject, verb, condition, rest = '' }: ChangeWording, when: string): string {
  return `${subject} will ${verb} ${when}${condition ? `, ${condition}` : ''}. ${rest}`.trim()
}

/** The `when` for a time that was chosen in the picker. */
export function whenOf(
  time: { publishAt: string; timeZone: string; backdate: boolean },
  { condition }: ChangeWording,
): string {
  const { publishAt, timeZone, backdate } = time
  const instant = `${formatWeekday(publishAt, timeZone)}, ${formatWithZone(publishAt, timeZone)}`
  return `${backdate ? `${condition ? '' : 'now, '}dated` : 'on'} ${instant}`
}

export const TITLES_NAMED = 3

/** Names the first few of some pages: `“Apples”, “Pears”, and 4 more`. */
export function titlesOf(titles: string[], total: number): string {
  const more = total > titles.length ? [`${(total - titles.length).toLocaleString('en')} more`] : []
  return new Intl.ListFormat('en').format([...titles.map(quoted), ...more])
}

export const ONCE_APPROVED = 'once a second person approves'

export function listNames(people: { name: string }[]): string {
  return new Intl.ListFormat('en').format(people.map(({ name }) => name))
}

/** The toast after a request. `what` is the instant, if one was asked for. */
export function awaitingApproval(what = 'it'): string {
  return `Waiting for a second person to approve ${what}`
}

/** The toast after Retry. */
export const RETRY_TOAST = 'It will be tried with the next sweep'
