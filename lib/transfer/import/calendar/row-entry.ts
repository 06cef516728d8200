import { suggestPath } from '@/lib/content/documents/suggest-path'
import { isRefusal } from '@/lib/platform/refusal'
import { unreadable } from '@/lib/transfer/import/dates/words'
import { heldBack, type Entry, type Home, type Intent, type PageEntry, type Setting } from '@/lib/transfer/import/entry'
import { concealText } from '@/lib/transfer/import/hiding/hidden-text'
import { hold } from '@/lib/transfer/import/hold'
import { whyContentGated } from '@/lib/transfer/import/wordpress/gated-content'
import { wordpressToMarkdown } from '@/lib/transfer/import/wordpress/to-markdown'
import type { Cells } from './cells'
import { isNamed } from './headers'
import { rowMoment } from './row-moment'
import { rowPath } from './row-path'
import { isCancelled, whyDraft, whyDropped, whySkipped } from './row-status'
import type { Settled } from './settle-order'

export type Orders = Record<'date' | 'localDate', Settled>

type Named = Pick<Entry, 'row' | 'title' | 'path'>

export function nameOf(row: number, cells: Cells, setting: Setting): Named {
  const lines = cells.text('title').split(/[\r\n]+/)
  const title = lines
    .map((line) => line.trim())
    .join(' ')
    .trim()
  return { row, title: title || null, path: rowPath(cells, setting.collection) }
}

export function rowEntry(
  named: Named,
  cells: Cells,
  { orders, switchedOff }: { orders: Orders; switchedOff?: string },
  setting: Setting,
): Entry {
  const hasBody = cells.text('body').trim() !== ''
  const reason =
    whySkipped(cells, setting.collection) ??
    (named.title || named.path || hasBody ? undefined : 'It has no title, slug or path.')
  if (reason) return { ...named, kind: 'skipped', reason }
  // It is still matched, so that it can say if its page is going out all the same.
  const dropped = whyDropped(cells)
  const plan = { ...named, kind: 'plan', home: homeOf(named, cells) } as const
  const droppedPlan = { ...plan, intent: { to: 'draft', reason: dropped } } as const
  try {
    if (isCancelled(cells)) return { ...droppedPlan, cancelled: { time: intentOf(cells, orders, setting).time } }
    if (dropped) return droppedPlan
    cells.requireValues()
    const intent = heldBack(intentOf(cells, orders, setting), switchedOff)
    return hasBody ? pageOf(named, cells, intent, setting) : { ...plan, intent }
  } catch (error) {
    if (!isRefusal(error)) throw error
    if (dropped) return { ...droppedPlan, cancelled: {} }
    return { ...named, kind: 'error', reason: error.message }
  }
}

function homeOf({ path }: Named, cells: Cells): Home {
  return { named: cells.text('collection'), hints: [cells.text('section'), ...(path?.split('/').slice(0, -1) ?? [])] }
}

/** Never `published`, whatever the status: a calendar's row whose time has passed goes out only when asked. */
function intentOf(cells: Cells, orders: Orders, setting: Setting): Intent {
  const reason = whyDraft(cells)
  const timeIn = (role: keyof Orders): Intent['time'] =>
    rowMoment(cells, { role, orderOf: orders[role].orderOf }, setting)
  // The post_date of a WordPress draft is only when it was last saved.
  const time = timeIn('date') ?? (reason ? undefined : timeIn('localDate'))
  if (!time) return { to: 'draft', reason: reason ?? 'It has no date.' }
  return reason ? { to: 'draft', reason, time } : { to: 'scheduled', time }
}

function pageOf(named: Named, cells: Cells, intent: Intent, { locales: [locale = ''] }: Setting): PageEntry {
  const title = named.title ?? 'Untitled'
  const path = named.path ?? suggestPath(title)
  if (!path) throw unreadable(title, 'has no letters or digits to make a path from. Give the row a slug.')
  const optional = (role: 'summary' | 'byline'): string | undefined => cells.header(role) && cells.text(role).trim()
  const isWordPress = isNamed(cells.header('body'), 'post_content')
  const written = cells.take('body').replace(/\r\n?/g, '\n')
  const concealed = isWordPress ? { body: written, reason: whyContentGated(written) } : concealText(written)
  const held = hold(concealed.body)
  return {
    kind: 'page',
    row: named.row,
    title,
    path,
    ...(!named.path && { matchesByTitle: true }),
    updatesLive: !isWordPress,
    origin: { format: 'calendar', site: '', id: '', ownPath: path, text: 0 },
    home: { named: cells.text('collection'), hints: [] },
    intent: heldBack(intent, concealed.reason),
    defaults: [...(named.title ? [] : ['Title Untitled']), ...(named.path ? [] : ['Path from the title'])],
    load() {
      const body = isWordPress ? wordpressToMarkdown(held()) : held()
      return { byline: optional('byline'), locales: { [locale]: { title, summary: optional('summary'), body } } }
    },
  }
}
