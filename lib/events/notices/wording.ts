import type { ScheduleKind } from '@/lib/content/documents/pending'
import { formatWithZone } from '@/lib/platform/time/format'
import { quoted } from '@/lib/platform/words'
import type { NoticeKind } from './kinds'

/** The fields of a notice's view that its sentences are made from. */
interface Described {
  kind: NoticeKind
  scheduleKind: ScheduleKind
  slot: string | null
  passed: boolean
  resolved: boolean
  deploymentId: string | null
  pageCount: number
  beyondCount: boolean
  pages: { title: string }[]
}

export const AS_ADMIN = 'You are told as an admin, because whoever scheduled this is gone or may no longer see it.'

/** What comes before one page's title, and what several are counted as. */
const SUBJECTS = {
  publish: ['', 'pages'],
  unpublish: ['The takedown of ', 'takedowns'],
  correct: ['The change to ', 'changes to live pages'],
} as const

/** What follows the subject, for one page and for several. */
const PREDICATES: Record<Exclude<NoticeKind, 'failed'>, [string, string]> = {
  suspended: ['needs re-confirmation', 'need re-confirmation'],
  approval_required: ['now waits for a second approver', 'now wait for a second approver'],
  cancelled: ['is no longer scheduled', 'are no longer scheduled'],
  requested: ['needs your approval', 'need your approval'],
  day_before: ['is due within a day, and is still waiting', 'are due within a day, and are still waiting'],
  hour_before: ['is due within an hour, and is still waiting', 'are due within an hour, and are still waiting'],
  missed: ['missed its slot', 'missed their slot'],
  overdue: ['is overdue', 'are overdue'],
}

export function headlineOf({ kind, scheduleKind, pageCount, beyondCount, pages: [first] }: Described): string {
  const title = pageCount === 1 && first && quoted(first.title)
  const count = `${beyondCount ? 'over ' : ''}${pageCount.toLocaleString('en')}`
  const pages = title || `${count} pages`
  if (kind === 'failed') return `The ${scheduleKind === 'unpublish' ? 'removal' : 'deployment'} of ${pages} failed`
  const [before, several] = SUBJECTS[scheduleKind]
  const [singular, many] = PREDICATES[kind]
  return title ? `${before}${title} ${singular}` : `${count.replace('over', 'Over')} ${several} ${many}`
}

/** `and 495 more`, after the pages that a notice names. Null if it names them all. */
export function restOf({ pageCount, beyondCount, pages }: Described): string | null {
  if (beyondCount) return 'and many more'
  return pageCount > pages.length ? `and ${(pageCount - pages.length).toLocaleString('en')} more` : null
}

/** What a notice means for its slot, with the time in the reader's zone. */
export function outlookOf({ kind, scheduleKind, slot, passed, pageCount, resolved }: Described, zone: string): string {
  const [it, was] = pageCount === 1 ? ['it', 'It was'] : ['they', 'They were']
  const go = scheduleKind === 'unpublish' ? 'be unpublished' : 'go out'
  const when = slot ? `on ${formatWithZone(slot, zone)}` : 'at once'
  if (kind === 'cancelled') return `${was} to ${go} ${when}.`
  if (resolved) return `This has been dealt with${slot ? `, for the slot ${when}` : ''}.`
  if (kind === 'failed' || kind === 'overdue') return `${was} to ${go} ${when}. Presstime keeps trying.`
  if (passed) return `${was} to ${go} ${when}, and will not until someone acts.`
  return `Unless someone acts, ${it} will not ${go} ${when}.`
}

/** The label of the link to a notice's `url`. */
export function nextStepOf({
  kind,
  scheduleKind,
  url,
  pageCount,
  deploymentId,
}: Described & { url: string | null }): string {
  if (deploymentId) return 'Open the deployment'
  if (pageCount > 1) return kind === 'cancelled' ? 'Open the audit log' : 'Open the queue'
  if (!url?.includes('?review=')) return 'Open the document'
  return scheduleKind === 'unpublish' ? 'Review the takedown' : 'Review the changes'
}
