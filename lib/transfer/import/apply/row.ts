import type { DocumentState } from '@/lib/content/documents/document-state'
import type { Collection, Context } from '@/lib/identity/access/context'
import type { Entry, PageEntry, TextlessEntry } from '@/lib/transfer/import/entry'
import type { ImportOptions } from '@/lib/transfer/import/options'
import type { ImportItem } from '@/lib/transfer/import/result'
import type { Mark, Traits } from './marks'
import type { ImportedPlan } from './plan-marks'

/** One import, or its preview. */
export interface Run {
  ctx: Context
  options: ImportOptions & { dryRun: boolean }
  fileName: string
}

/** An entry on its way through an import. */
export interface Row<Kind extends Entry = Entry> {
  entry: Kind
  /** What is reported, as it stands so far. */
  item: ImportItem
  /** Absent once nothing more is to be done with the row. */
  work?: Work
}

export interface Work {
  collection: Collection
  /** What its mark is found by. */
  key: string
  mark?: Mark
  origin?: Traits
  /** It was out on its old site, and now gives another date for that than it did. */
  isRedated?: boolean
  /** The plan that an earlier import made of it. */
  plan?: ImportedPlan
  /** The other collection that a calendar's row is about, and its page there. */
  elsewhere?: { collection: Collection; documentId?: string }
  /** The page that it is about, and the version that was current when the import began. */
  match?: { documentId: string; versionId: string }
  /** That page as it stands. In a preview, as it would stand. */
  document?: DocumentState
  /** The version that the row speaks of: the one with its text or, if it has none, the current one. */
  versionId?: string
  textDigest?: string
}

export interface OpenRow<Kind extends Entry = PageEntry | TextlessEntry> extends Row<Kind> {
  work: Work
}

export function isOpen(row: Row): row is OpenRow {
  return row.work !== undefined
}

export function isPage(row: OpenRow): row is OpenRow<PageEntry> {
  return row.entry.kind === 'page'
}

/** Text that the row found here, and did not save, may go out only where nothing is live. */
export function isReleasable({ mark, versionId, document }: Work): boolean {
  return mark && mark.versionId === versionId ? mark.releasable : !document?.live
}

/** It comes from another site, and so is about no page here that it did not bring. */
export function isPost({ entry }: OpenRow): boolean {
  return entry.origin !== undefined && entry.origin.format !== 'calendar'
}

/** It is about this site's own pages, so it may schedule new text for a live one. A title alone may be a namesake's. */
export function isScheduledUpdate({ entry, work }: OpenRow<PageEntry>): boolean {
  const { intent, updatesLive, exported, matchesByTitle } = entry
  return intent.to === 'scheduled' && Boolean(updatesLive ?? exported) && !(matchesByTitle && work.document?.live)
}

/** Only its date has changed, and its page is as it left it. The date then goes out as a version, like any change. */
export function needsRedating({ isRedated, mark, document }: Work): boolean {
  const isAsLeft = document?.live?.versionId === mark?.versionId && document?.current.id === mark?.versionId
  return Boolean(isRedated && isAsLeft && document?.live)
}

/** A calendar's row whose time has passed. It changes nothing, so any number may be about one page. */
export function isHistory({ kind, intent }: OpenRow['entry'], now: Date, backdate: boolean | undefined): boolean {
  return kind === 'textless' && intent.to !== 'draft' && intent.time.at < now && !backdate
}

export function itemOf(entry: Entry, collection: string): ImportItem {
  const { row, file, title, path } = entry
  const known = { row, file, title, collection, path, defaults: [], notes: [] }
  if (entry.kind !== 'page' && entry.kind !== 'textless') return { ...known, outcome: entry.kind, reason: entry.reason }

  const { time } = entry.intent
  const page = entry.kind === 'page' ? entry : undefined
  return {
    ...known,
    outcome: page ? 'unchanged' : 'skipped',
    publishAt: time?.at.toISOString(),
    unpublishAt: page?.takedown?.at.toISOString(),
    timeZone: time?.timeZone,
    defaults: [...(page?.defaults ?? []), ...(time?.defaults ?? [])],
  }
}

/** Takes a row no further. One whose text has been saved is still reported as that draft. */
export function stop(row: Row, outcome: 'skipped' | 'error', reason: string): void {
  if (row.item.outcome !== 'draft') row.item.outcome = outcome
  row.item.reason = reason
  row.work = undefined
}
