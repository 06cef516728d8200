import type { DocumentState } from '@/lib/content/documents/document-state'
import type { Collection, Context } from '@/lib/identity/access/context'
import type { Entry, PageEntry, TextlessEntry } from '@/lib/transfer/import/entry'
import type { ImportOptions } from '@/lib/transfer/import/options'
import type { ImportItem } from '@/lib/transfer/import/result'
import type { ImportedDeliverable, ImportRecord, StoredOrigin } from './import-records'

/** One import, or its preview. */
export interface ImportRun {
  ctx: Context
  options: ImportOptions & { dryRun: boolean }
  fileName: string
}

/** An entry on its way through an import. */
export interface Row<Kind extends Entry = Entry> {
  entry: Kind
  /** The row's line in the report, as it stands so far. */
  item: ImportItem
  /** Absent once nothing more is to be done with the row. */
  work?: RowWork
}

/** What an import has found out about a row so far. */
export interface RowWork {
  collection: Collection
  /** The key of the row's import record. */
  key: string
  record?: ImportRecord
  origin?: StoredOrigin
  /** The post was live on its old site, and now gives another date for that than at its last import. */
  isRedated?: boolean
  /** The deliverable that an earlier import made of the row. */
  deliverable?: ImportedDeliverable
  /** The other collection that a calendar's row is about, and its page there. */
  elsewhere?: { collection: Collection; documentId?: string }
  /** The document that the row is about, and the version that was current when the import began. */
  match?: { documentId: string; versionId: string }
  /** The row's document as it stands or, in a preview, as it would stand. */
  document?: DocumentState
  /** The version that the row speaks of: the one with its text or, if it has none, the current one. */
  versionId?: string
  textDigest?: string
}

export interface OpenRow<Kind extends Entry = PageEntry | TextlessEntry> extends Row<Kind> {
  work: RowWork
}

export function isOpen(row: Row): row is OpenRow {
  return row.work !== undefined
}

export function isPage(row: OpenRow): row is OpenRow<PageEntry> {
  return row.entry.kind === 'page'
}

/** Whether the row's version may go live. Text that the row found here, and did not save, may only where nothing is live. */
export function mayGoLive({ record, versionId, document }: RowWork): boolean {
  return record && record.versionId === versionId ? record.mayGoLive : !document?.live
}

/** Whether a row comes from another site, and so is about no page here but one that it brought. */
export function isPost({ entry }: OpenRow): boolean {
  return entry.origin !== undefined && entry.origin.format !== 'calendar'
}

/**
 * Whether a row may schedule new text for a live page. It must be about this workspace's pages, and not matched by its
 * title alone, which may be a namesake's.
 */
export function isScheduledUpdate({ entry, work }: OpenRow<PageEntry>): boolean {
  const { intent, updatesLive, exported, matchesByTitle } = entry
  return intent.to === 'scheduled' && Boolean(updatesLive ?? exported) && !(matchesByTitle && work.document?.live)
}

/**
 * Whether a post's date has changed while its page is as the last import left it. The new date is then published as a
 * version, like any change.
 */
export function needsRedating({ isRedated, record, document }: RowWork): boolean {
  const isAsLeft = document?.live?.versionId === record?.versionId && document?.current.id === record?.versionId
  return Boolean(isRedated && isAsLeft && document?.live)
}

/**
 * Whether an entry is a calendar's row whose time has passed. Such a row changes nothing, so any number may be about
 * one page.
 */
export function isHistory({ kind, intent }: OpenRow['entry'], now: Date, backdate: boolean | undefined): boolean {
  return kind === 'textless' && intent.to !== 'draft' && intent.time.at < now && !backdate
}

export function itemOf(entry: Entry, collection: string): ImportItem {
  const { row, file, title, path } = entry
  const item: ImportItem = { row, file, title, collection, path, defaults: [], notes: [], outcome: 'skipped' }
  if (entry.kind !== 'page' && entry.kind !== 'textless')
    return Object.assign(item, { outcome: entry.kind, reason: entry.reason })

  const { time } = entry.intent
  const page = entry.kind === 'page' ? entry : undefined
  return Object.assign(item, {
    outcome: page ? 'unchanged' : 'skipped',
    publishAt: time?.at.toISOString(),
    unpublishAt: page?.takedown?.at.toISOString(),
    timeZone: time?.timeZone,
    defaults: (page?.defaults ?? []).concat(time?.defaults ?? []),
  })
}

/** Takes a row no further. A row whose text has been saved is still reported as a draft. */
export function stopRow(row: Row, outcome: 'skipped' | 'error', reason: string): void {
  if (row.item.outcome !== 'draft') row.item.outcome = outcome
  row.item.reason = reason
  row.work = undefined
}
