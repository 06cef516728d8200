import { shown } from '@/lib/transfer/import/dates/words'
import type { Cells } from './cells'
import { keyOf } from './headers'

const keys = (words: string): Set<string> => new Set(words.split(', ').map(keyOf))

const GOES_OUT = keys(
  'scheduled, schedule, future, queued, ready, ready to publish, ready to schedule, ready to post, ready to go, ' +
    'approved, final, done, complete, completed, published, publish, posted, live',
)

const DROPPED = keys('trash, trashed, cancelled, canceled, deleted, killed, spiked, dropped, scrapped')

/** A sign that takes back the word beside it: `Ready?`, `❌ Approved`. */
const DOUBT = /[?✗✘❌🚫⛔]/u

/** Only in an exported schedule: a team's own sheet may have a spring collection. */
function exportedCollection(cells: Cells): string | undefined {
  return cells.header('documentId') && cells.text('collection').trim()
}

/** Why a row is left out, if it is. */
export function whySkipped(cells: Cells, collection: string | undefined): string | undefined {
  const own = exportedCollection(cells)
  if (own && own !== collection) return `Its collection is ${shown(own)}. Import the file into that one too.`

  const type = cells.text('type').trim()
  if (type && !/^(post|page)$/i.test(type)) return `Its type is ${shown(type)}. Only posts and pages are imported.`
  return undefined
}

export const isCancelled = (cells: Cells): boolean => DROPPED.has(keyOf(cells.text('status')))

/** Why a row makes neither a page nor a plan. In an exported schedule, that is every row but an armed publication's. */
export function whyDropped(cells: Cells): string | undefined {
  return isCancelled(cells) || exportedCollection(cells) ? whyDraft(cells) : undefined
}

/** Why a row stays off the site whatever its date. Every team has statuses of its own, so an unknown one holds it back. */
export function whyDraft(cells: Cells): string | undefined {
  const status = cells.text('status').trim()
  if (status && (!GOES_OUT.has(keyOf(status)) || DOUBT.test(status))) return `Its status is ${shown(status)}.`
  return cells.text('password').trim() ? 'It has a password.' : undefined
}
