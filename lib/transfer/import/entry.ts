import type { CreateCollectionInput } from '@/lib/editing/collections/create-collection'
import type { Workspace } from '@/lib/identity/access/context'
import type { ReviewStatus } from '@/lib/identity/access/review-statuses'
import type { ImportOptions } from './options'
import type { ExportedRelease } from './presstime/format'
import type { Format, TableLayout } from './result'
import type { Source } from './source'

/** Turns one format into entries. A reader reports what the file says, and knows nothing of the database or its rules. */
export type Reader = (source: Source, options: ReadOptions) => Promise<ReadResult>

export interface ReadOptions extends Pick<
  ImportOptions,
  'collection' | 'defaultTime' | 'dateOrder' | 'sheet' | 'columns' | 'siteUrl'
> {
  /** The zone of the dates that name none. */
  timeZone: string
  /** The workspace's locales. The first is the default. */
  locales: Workspace['locales']
  /** The database's time, only for choosing between two dates that a file gives. It never stands in for a missing date. */
  now: Date
}

export interface ReadResult {
  format: Format
  entries: Entry[]
  /** Warnings about the file as a whole, such as what it has beside posts. */
  warnings: string[]
  table?: TableLayout
  exportedSettings?: ExportedSettings
  exportedReleases?: ReleaseEntries
}

/** An export's releases, in the order that they go out, and the versions that only they use, by their ids. */
export interface ReleaseEntries {
  releases: ExportedRelease[]
  versions: Map<string, ReleaseVersion>
}

export interface ReleaseVersion
  extends Pick<PageEntry, 'file' | 'title' | 'path' | 'load'>, Pick<Exported, 'documentId' | 'status' | 'sourceId'> {}

/** How the workspace that an export came from was set up. */
export interface ExportedSettings {
  collections: CreateCollectionInput[]
  workspace: Partial<Pick<Workspace, 'timeZone' | 'locales'>>
  /** The locales that the exported pages are in. */
  locales: string[]
}

export interface Moment {
  at: Date
  /** The zone that the time was read in. */
  timeZone: string
  /** What was assumed, in a few words each: `Time 09:00`, `Zone Europe/Paris`. */
  defaults: string[]
}

/** What the file wants of a page. Whether that happens is for the rules to say. */
export type Intent =
  /** The page is live on its old site, and keeps its date. If that date is still to come, the page is scheduled. */
  | { to: 'published'; time: Moment; updatedAt?: Date }
  /** The page is to be published at `time`. If that has passed, it is published only when asked. */
  | {
      to: 'scheduled'
      time: Moment
      publishedAt?: Date
      kept?: boolean
      state?: 'needs_reconfirm' | 'needs_approval'
      afterRelease?: boolean
    }
  /** The page stays a draft. `time` is only reported, and `publishedAt` is its date if it is ever published. */
  | { to: 'draft'; reason?: string; time?: Moment; publishedAt?: Date }

/** Given a reason, turns an intent into a draft that keeps its date. */
export function asDraftIf(intent: Intent, reason: string | undefined): Intent {
  if (!reason) return intent
  if (intent.to === 'draft') return { ...intent, reason: intent.reason ? `${intent.reason} ${reason}` : reason }
  return { to: 'draft', reason, time: intent.time, ...(intent.to === 'published' && { publishedAt: intent.time.at }) }
}

interface BaseEntry {
  row: number
  file?: string
  title: string | null
  path: string | null
  /** Only Presstime's own export names a collection. */
  collection?: string
}

/** A row that is left out on purpose, or that cannot be read. */
export interface UnusedEntry extends BaseEntry {
  kind: 'skipped' | 'error'
  reason: string
}

/** What tells a row from others that ask for the same path, in this file or in another. */
export interface Origin {
  format: 'markdown' | 'wordpress' | 'ghost' | 'calendar'
  /** The old site's address, or the folder that was given. Empty if the file does not say. */
  site: string
  /** The post's id, or the file's name. */
  id: string
  /** The path that the row asks for, before any number is added. */
  ownPath: string
  /** A checksum of the body as the file has it. */
  text: number
}

/** What a calendar's row says of the collection that it is for, by name or by path. */
export interface CollectionHints {
  /** The row's Collection column. */
  named: string
  /** The row's Section column, and the folders of its address. */
  hints: string[]
}

/** A row that brings no text: a calendar's row without a body, or a post in the trash. It has a title, a path or both. */
export interface TextlessEntry extends BaseEntry {
  kind: 'textless'
  intent: Intent
  /** The row's status says that it was cancelled. */
  cancelled?: { time?: Moment }
  origin?: Origin
  collectionHints?: CollectionHints
}

/** A row that brings a page's text. */
export interface PageEntry extends BaseEntry {
  kind: 'page'
  title: string
  path: string
  /** The path was made from the title, so an existing page with that title is the one meant. */
  matchesByTitle?: boolean
  /** The row is about this workspace's pages, so it may schedule new text for a live one. Another site's post may not. */
  updatesLive?: boolean
  intent: Intent
  takedown?: Moment
  /** What was assumed beside the time: `Title Untitled`, `Path from the title`. */
  defaults: string[]
  /** A row of Presstime's own export has `exported`, and every other row has `origin`. */
  exported?: Exported
  origin?: Origin
  collectionHints?: CollectionHints
  /** Does the costly part, such as turning HTML into Markdown, once, when the row's turn comes. A `Refusal` is the row's error. */
  load: (storeImage: StoreImage) => ImportedText | Promise<ImportedText>
}

export type Entry = UnusedEntry | TextlessEntry | PageEntry

/** An export has a row for each version in use, and each is the whole of its version. */
interface Exported {
  /** Shared by the rows of one document, which are applied in the order of `step`, from 0. */
  documentId: string
  step: number
  /** Given for a page that is in a release. */
  versionId?: string
  /** A later step brings a newer version. */
  followed: boolean
  status?: ReviewStatus | 'archived'
  set?: string
  sourceId?: string
}

/** A row's text, not yet checked against the limits. A field that is left out stays as an existing page has it. */
export interface ImportedText {
  byline?: string
  leadImage?: string
  locales: Record<string, { title: string; summary?: string; body: string; fields?: Record<string, unknown> }>
  /** What could not be carried over, as sentences. */
  notes?: string[]
}

/** Gives the address that an image will have. A `Refusal` says why it cannot be stored. */
export type StoreImage = (image: Source, formerId?: string) => Promise<string>
