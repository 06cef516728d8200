import { unescape } from 'node:querystring'
import { suggestPath } from '@/lib/content/documents/suggest-path'
import { isRefusal } from '@/lib/platform/refusal'
import { cellRefusal } from '@/lib/transfer/import/dates/cell-text'
import {
  asDraftIf,
  type CollectionHints,
  type Entry,
  type Intent,
  type PageEntry,
  type ReadOptions,
  type TextlessEntry,
} from '@/lib/transfer/import/entry'
import { convertHiddenText } from '@/lib/transfer/import/hiding/hidden-text'
import { stashText } from '@/lib/transfer/import/stash-text'
import { whyContentGated } from '@/lib/transfer/import/wordpress/gated-content'
import { wordpressToMarkdown } from '@/lib/transfer/import/wordpress/to-markdown'
import type { Cells } from './cells'
import type { DetectedOrder } from './date-order'
import { isWordPressHeader, lettersOf } from './headers'
import { rowMoment } from './row-moment'
import { isCancelled, whyDraft, whyDropped, whySkipped } from './row-status'

export type DateOrders = Record<'date' | 'localDate', DetectedOrder>

type RowIdentity = Pick<Entry, 'row' | 'title' | 'path'>

export function identifyRow(row: number, cells: Cells, options: ReadOptions): RowIdentity {
  const lines = cells.text('title').split(/[\r\n]+/)
  const title = lines
    .map((line) => line.trim())
    .join(' ')
    .trim()
  return { row, title: title || null, path: rowPath(cells, options.collection) }
}

export function rowEntry(
  named: RowIdentity,
  cells: Cells,
  { orders, draftReason }: { orders: DateOrders; draftReason?: string },
  options: ReadOptions,
): Entry {
  const hasBody = cells.text('body').trim() !== ''
  const reason =
    whySkipped(cells, options.collection) ??
    (named.title || named.path || hasBody ? undefined : 'It has no title, slug or path.')
  if (reason) return { ...named, kind: 'skipped', reason }
  // A dropped row is still matched, so that the report can say if its page is scheduled all the same.
  const dropped = whyDropped(cells)
  const { row, title, path } = named
  const textless = (intent: Intent): TextlessEntry => ({
    kind: 'textless',
    row,
    title,
    path,
    intent,
    collectionHints: collectionHintsOf(named, cells),
  })
  const droppedEntry = (): TextlessEntry => textless({ to: 'draft', reason: dropped })
  try {
    if (isCancelled(cells)) return { ...droppedEntry(), cancelled: { time: intentOf(cells, orders, options).time } }
    if (dropped) return droppedEntry()
    cells.requireValues()
    const intent = asDraftIf(intentOf(cells, orders, options), draftReason)
    return hasBody ? pageOf(named, cells, intent, options) : textless(intent)
  } catch (error) {
    if (!isRefusal(error)) throw error
    if (dropped) return { ...droppedEntry(), cancelled: {} }
    return { ...named, kind: 'error', reason: error.message }
  }
}

function collectionHintsOf({ path }: RowIdentity, cells: Cells): CollectionHints {
  return { named: cells.text('collection'), hints: [cells.text('section')].concat(path?.split('/').slice(0, -1) ?? []) }
}

/** A calendar's row is never `published`, whatever its status: once its time has passed, it goes out only when asked. */
function intentOf(cells: Cells, orders: DateOrders, options: ReadOptions): Intent {
  const reason = whyDraft(cells)
  const timeIn = (role: keyof DateOrders): Intent['time'] =>
    rowMoment(cells, { role, orderOf: orders[role].orderOf }, options)
  // The post_date of a WordPress draft is only when it was last saved.
  const time = timeIn('date') ?? (reason ? undefined : timeIn('localDate'))
  if (!time) return { to: 'draft', reason: reason ?? 'It has no date.' }
  return reason ? { to: 'draft', reason, time } : { to: 'scheduled', time }
}

function pageOf(named: RowIdentity, cells: Cells, intent: Intent, { locales: [locale = ''] }: ReadOptions): PageEntry {
  const title = named.title ?? 'Untitled'
  const path = named.path ?? suggestPath(title)
  if (!path) throw cellRefusal(title, 'has no letters or digits to make a path from. Give the row a slug.')
  const optional = (role: 'summary' | 'byline'): string | undefined => cells.header(role) && cells.text(role).trim()
  const isWordPress = isWordPressHeader(cells.header('body'), 'post_content')
  const written = cells.take('body').replace(/\r\n?/g, '\n')
  const converted = isWordPress ? { body: written, reason: whyContentGated(written) } : convertHiddenText(written)
  const takeBody = stashText(converted.body)
  return {
    kind: 'page',
    row: named.row,
    title,
    path,
    ...(!named.path && { matchesByTitle: true }),
    updatesLive: !isWordPress,
    origin: { format: 'calendar', site: '', id: '', ownPath: path, text: 0 },
    collectionHints: { named: cells.text('collection'), hints: [] },
    intent: asDraftIf(intent, converted.reason),
    defaults: (named.title ? [] : ['Title Untitled']).concat(named.path ? [] : 'Path from the title'),
    load() {
      const body = isWordPress ? wordpressToMarkdown(takeBody()) : takeBody()
      return { byline: optional('byline'), locales: { [locale]: { title, summary: optional('summary'), body } } }
    },
  }
}

/** A row's path inside the collection. A slug outranks a URL, whose path can include dates and categories. */
function rowPath(cells: Cells, collection: string | undefined): string | null {
  const [path, slug] = [pathInCell(cells.text('path'), collection), pathInCell(cells.text('slug'), collection)]
  if (!path || !slug) return path || slug || null
  const isAddress = /^(?!.*path).*(url|link)/.test(lettersOf(cells.header('path') ?? ''))
  return isAddress ? slug : path
}

function pathInCell(cell: string, collection: string | undefined): string {
  const text = cell.trim()
  if (!text) return ''
  const site = /^(?:(?:https?:)?\/\/|www\.)[^/?#]*/i.exec(text)?.[0] ?? ''
  const [encoded = ''] = site || text.startsWith('/') ? text.slice(site.length).split(/[?#]/, 1) : [text]
  const parts = unescape(encoded).normalize('NFC').split('/').filter(Boolean)
  return parts.slice(parts.length > 1 && parts[0] === collection ? 1 : 0).join('/')
}
