import { ONCE_APPROVED } from '@/components/schedule/wording'
import { formatInstant, formatWithZone } from '@/lib/platform/time/format'
import { plural } from '@/lib/platform/words'
import type { ColumnRole, DateOrder } from '@/lib/transfer/import/options'
import type { Format, ImportItem, ImportResult } from '@/lib/transfer/import/result'
import type { ImportProblem } from './answer'
import type { AskedQuestion } from './choices'

export const FORMAT_NAMES: Record<Format, string> = {
  csv: 'Calendar in CSV',
  xlsx: 'Calendar in Excel',
  markdown: 'Markdown',
  wordpress: 'WordPress export',
  ghost: 'Ghost export',
  presstime: 'Presstime export',
}

export const ROLE_NAMES: Record<ColumnRole, string> = {
  title: 'Title',
  slug: 'Slug',
  path: 'Path',
  date: 'Date',
  time: 'Time',
  timeZone: 'Zone',
  status: 'Status',
  body: 'Body',
  summary: 'Summary',
  byline: 'Byline',
}

const LIST = new Intl.ListFormat('en')

/** Sums up what goes live, what is scheduled and what stays a draft: in the future tense for a preview. */
export function summarizeImport(
  { dryRun, items, counts, timeZone }: ImportResult,
  built: boolean,
  now: number,
): string {
  const going = (outcome: string): ImportItem[] => items.filter((it) => it.outcome === outcome && !it.needsApproval)
  // A live page that only gains a takedown is `scheduled` too, with the date on which it went out.
  const scheduled = going('scheduled').filter((it) => !it.unpublishAt || Date.parse(it.publishAt ?? '') > now)
  const be = (count: number): string => (dryRun ? 'will be' : count === 1 ? 'is' : 'are')
  const clause = (count: number, noun: string, rest: (verb: string) => string): string[] =>
    count > 0 ? [`${plural(count, noun)} ${rest(be(count))}`] : []
  const goesLive = built ? 'will go live with the next build' : dryRun ? 'will go live now' : 'went live'
  const takedowns = items.filter((it) => it.unpublishAt && ['published', 'scheduled'].includes(it.outcome))
  const clauses = [
    ...clause(going('published').length, 'page', () => goesLive),
    ...clause(scheduled.length, 'page', (is) => `${is} scheduled ${spanOf(scheduled, timeZone)}`.trim()),
    ...clause(items.filter(waitsForApproval).length, 'page', () => `will go out only ${ONCE_APPROVED}`),
    ...clause(takedowns.length, 'takedown', (is) => `${is} scheduled`),
    ...clause(counts.draft, 'draft', (is) => `${is} kept off the site`),
    ...clause(counts.planned, 'plan', (is) => `${is} on the calendar`),
    ...clause(items.filter(losesPlan).length, 'plan', (is) => `${is} taken off the calendar`),
  ]
  return `${LIST.format(clauses)}.`
}

const losesPlan = ({ earlierPlan }: ImportItem): boolean => earlierPlan === 'removed'

export function waitsForApproval({ needsApproval, outcome }: ImportItem): boolean {
  return needsApproval === true && (outcome === 'published' || outcome === 'scheduled')
}

function spanOf(items: ImportItem[], zone: string): string {
  const times = items.flatMap(({ publishAt }) => (publishAt ? Date.parse(publishAt) : [])).sort((a, b) => a - b)
  const [first, last] = [times[0], times.at(-1)]
  if (first === undefined || last === undefined) return ''
  if (first === last) return `for ${formatWithZone(first, zone)}`
  return `from ${formatInstant(first, zone)} to ${formatWithZone(last, zone)}`
}

/** Why an import changes nothing, if so. */
export function whyNothingToImport({ counts, items }: ImportResult): string | null {
  const { unchanged, skipped, error } = counts
  if (items.length === 0) return 'The file has no rows or posts.'
  if (unchanged + skipped + error < items.length || items.some(losesPlan)) return null
  if (unchanged === items.length) return 'Everything in the file is already here.'
  const reasons = [
    unchanged > 0 && plural(unchanged, 'row is already here', 'rows are already here'),
    skipped > 0 && plural(skipped, 'row is skipped', 'rows are skipped'),
    error > 0 && plural(error, 'row has an error', 'rows have errors'),
  ]
  return `${LIST.format(reasons.filter((reason) => reason !== false))}. The list says why.`
}

export function questionWording({ question, rows }: AskedQuestion): { label: string; hint: string } {
  const the = (one: string, many: string): string => (rows === null ? `the ${many}` : plural(rows, one, many))
  switch (question) {
    case 'backdate':
      return {
        label: `Publish ${the('page whose time has passed', 'pages whose time has passed')}?`,
        hint: 'Each goes live now, and carries the date in the file.',
      }
    case 'approve':
      return {
        label: `Approve ${the('page that needs it', 'pages that need it')}?`,
        hint: 'A page must be approved before it goes out. The approval is recorded in your name.',
      }
    case 'plan':
      return {
        label: `Plan ${the('row that matches no page', 'rows that match no page')}?`,
        hint: 'A plan shows on the calendar to this collection’s readers, and publishes nothing.',
      }
  }
}

/** The notice that says why a confirmed import is back at its preview. */
export function failedImportNotice({ code, message }: ImportProblem): { title: string; children: string } {
  if (code === 'STALE_VERSION') {
    return {
      title: 'Nothing was imported',
      children:
        'A page that this file matches has changed since the preview. Check the new preview, and confirm again.',
    }
  }
  return {
    title: 'The import did not finish',
    children: `${message} What was imported stays. Confirm the new preview to import the rest: nothing is added twice.`,
  }
}

export const ORDER_NAMES: Record<DateOrder, string> = { dmy: 'Day first', mdy: 'Month first' }

const DAY_AND_MONTH = new Intl.DateTimeFormat('en-US', { timeZone: 'UTC', month: 'long', day: 'numeric' })

/** A cell's date read day first and month first. If both would read the same, an example date is used. */
export function readInBothOrders(cell = ''): Record<DateOrder | 'written', string> {
  const [written, first, second] = /\b(0?[1-9]|1[0-2])[./-](0?[1-9]|1[0-2])[./-]\d{2,4}\b/.exec(cell) ?? []
  if (!written || Number(first) === Number(second)) return readInBothOrders('03/04/2027')
  const named = (day?: string, month?: string): string =>
    DAY_AND_MONTH.format(Date.UTC(2000, Number(month) - 1, Number(day)))
  return { written, dmy: named(first, second), mdy: named(second, first) }
}
