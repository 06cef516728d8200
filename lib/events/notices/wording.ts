import { formatWithZone } from '@/lib/platform/time/format'
import { quoted } from '@/lib/platform/words'
import type { NoticeKind, SubjectKind } from './kinds'
import type { BlamedItem } from './page-notice'

/** The fields of a notice's view that its sentences are made from. */
interface Described {
  kind: NoticeKind
  scheduleKind: SubjectKind
  release: { name: string } | null
  slot: string | null
  passed: boolean
  resolved: boolean
  deploymentId: string | null
  pageCount: number
  beyondCount: boolean
  pages: { title: string }[]
}

export const AS_ADMIN = 'You are told as an admin, because whoever scheduled this is gone or may no longer act on it.'

/** What comes before one page's title, and what several are counted as. */
const SUBJECTS = {
  publish: ['', 'pages'],
  unpublish: ['The takedown of ', 'takedowns'],
  correct: ['The change to ', 'changes to live pages'],
  release: ['The release ', 'releases'],
} as const

/** What follows the subject, for one page and for several. */
const PREDICATES: Record<Exclude<NoticeKind, 'failed'>, [string, string]> = {
  suspended: ['needs re-confirmation', 'need re-confirmation'],
  approval_required: ['now waits for a second approver', 'now wait for a second approver'],
  earlier_held: ['follows a change that is held', 'follow changes that are held'],
  cancelled: ['is no longer scheduled', 'are no longer scheduled'],
  requested: ['needs your approval', 'need your approval'],
  day_before: ['is due within a day, and is still waiting', 'are due within a day, and are still waiting'],
  hour_before: ['is due within an hour, and is still waiting', 'are due within an hour, and are still waiting'],
  missed: ['missed its slot', 'missed their slot'],
  overdue: ['is overdue', 'are overdue'],
}

export function headlineOf({ kind, scheduleKind, pageCount, beyondCount, pages: [first], release }: Described): string {
  const title = release ? quoted(release.name) : pageCount === 1 && first && quoted(first.title)
  const count = `${beyondCount ? 'over ' : ''}${pageCount.toLocaleString('en')}`
  const pages = release ? `the release ${title}` : title || `${count} pages`
  if (kind === 'failed') return `The ${scheduleKind === 'unpublish' ? 'removal' : 'deployment'} of ${pages} failed`
  const [before, several] = SUBJECTS[scheduleKind]
  const [singular, many] = PREDICATES[kind]
  return title ? `${before}${title} ${singular}` : `${count.replace('over', 'Over')} ${several} ${many}`
}

/** Names the item that a notice of a release blames. Null stands for one that the reader may not see. */
export function blameOf(kind: NoticeKind, item: Pick<BlamedItem, 'title' | 'hasOthers'> | null): string {
  const page = item ? quoted(item.title) : 'a page that you may not publish'
  if (kind === 'earlier_held') return `It changes ${page}.`
  return `It was stopped by ${page}${item?.hasOthers ? ', among others' : ''}.`
}

/** `and 495 more`, after the pages that a notice names. Null if it names them all. */
export function restOf({ pageCount, beyondCount, pages }: Described): string | null {
  if (beyondCount) return 'and many more'
  return pageCount > pages.length ? `and ${(pageCount - pages.length).toLocaleString('en')} more` : null
}

/** What a notice means for its slot, with the time in the reader's zone. */
export function outlookOf({ kind, scheduleKind, slot, passed, pageCount, resolved }: Described, zone: string): string {
  const [it, was] = pageCount <= 1 ? ['it', 'It was'] : ['they', 'They were']
  const go = scheduleKind === 'unpublish' ? 'be unpublished' : 'go out'
  const when = slot ? `on ${formatWithZone(slot, zone)}` : 'at once'
  if (kind === 'cancelled') return `${was} to ${go} ${when}.`
  if (resolved) return `This has been dealt with${slot ? `, for the slot ${when}` : ''}.`
  if (kind === 'failed' || kind === 'overdue') return `${was} to ${go} ${when}. Presstime keeps trying.`
  if (kind === 'earlier_held')
    return `Unless the earlier change goes out first, ${it} will be suspended, and not ${go} ${when}.`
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
  release,
}: Described & { url: string | null }): string {
  if (release) return 'Open the release'
  if (deploymentId) return 'Open the deployment'
  if (pageCount > 1) return kind === 'cancelled' ? 'Open the audit log' : 'Open the queue'
  if (!url?.includes('?review=')) return 'Open the document'
  return scheduleKind === 'unpublish' ? 'Review the takedown' : 'Review the changes'
}
