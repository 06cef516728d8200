import { quotedCell } from '@/lib/transfer/import/dates/cell-text'
import type { Cells } from './cells'
import { lettersOf } from './headers'

const keys = (words: string): Set<string> => new Set(words.split(', ').map(lettersOf))

const READY = keys(
  'scheduled, schedule, future, queued, ready, ready to publish, ready to schedule, ready to post, ready to go, ' +
    'approved, final, done, complete, completed, published, publish, posted, live',
)

const DROPPED = keys('trash, trashed, cancelled, canceled, deleted, killed, spiked, dropped, scrapped')

/** A sign that takes back the word beside it: `Ready?`, `❌ Approved`. */
const DOUBT = /[?✗✘❌🚫⛔]/u

/** The row's collection, if the file is an exported schedule. In a team's own sheet, Collection may mean a spring collection. */
function exportedCollection(cells: Cells): string | undefined {
  return cells.header('documentId') && cells.text('collection').trim()
}

/** Why a row is left out, if it is. */
export function whySkipped(cells: Cells, collection: string | undefined): string | undefined {
  const own = exportedCollection(cells)
  if (own && own !== collection) return `Its collection is ${quotedCell(own)}. Import the file into that one too.`

  const type = cells.text('type').trim()
  if (type && !/^(post|page)$/i.test(type)) return `Its type is ${quotedCell(type)}. Only posts and pages are imported.`
  return undefined
}

export const isCancelled = (cells: Cells): boolean => DROPPED.has(lettersOf(cells.text('status')))

/** Why a row makes neither a page nor a deliverable. An exported schedule drops every row but an armed publication's. */
export function whyDropped(cells: Cells): string | undefined {
  return isCancelled(cells) || exportedCollection(cells) ? whyDraft(cells) : undefined
}

/** Why a row stays a draft whatever its date. Every team has its own statuses, so an unknown status counts as a draft. */
export function whyDraft(cells: Cells): string | undefined {
  const status = cells.text('status').trim()
  if (status && (!READY.has(lettersOf(status)) || DOUBT.test(status))) return `Its status is ${quotedCell(status)}.`
  return cells.text('password').trim() ? 'It has a password.' : undefined
}
