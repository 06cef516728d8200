import type { CreateCollectionInput } from '@/lib/editing/collections/create-collection'
import type { Workspace } from '@/lib/identity/access/context'
import type { ReviewStatus } from '@/lib/identity/access/review-statuses'
import type { ImportOptions } from './options'
import type { Format, TableLayout } from './result'
import type { Source } from './source'

/** Turns one format into entries. It says what the file says, and knows nothing of the database or its rules. */
export type Reader = (source: Source, setting: Setting) => Promise<Reading>

export interface Setting extends Pick<
  ImportOptions,
  'collection' | 'defaultTime' | 'dateOrder' | 'sheet' | 'columns' | 'siteUrl'
> {
  /** Of the dates that name none. */
  timeZone: string
  /** The workspace's. The first is the default. */
  locales: Workspace['locales']
  /** The database's. Only for choosing between two dates that a file gives: it never stands in for one. */
  now: Date
}

export interface Reading {
  format: Format
  entries: Entry[]
  /** About the file as a whole, such as what it holds beside posts. */
  warnings: string[]
  table?: TableLayout
  needs?: Needs
}

/** How the workspace that an export came from was set up. */
export interface Needs {
  collections: CreateCollectionInput[]
  workspace: Partial<Pick<Workspace, 'timeZone' | 'locales'>>
  /** Those that its pages are in. */
  locales: string[]
}

export interface Moment {
  at: Date
  /** The zone that it was read in. */
  timeZone: string
  /** What was assumed, in a few words each: `Time 09:00`, `Zone Europe/Paris`. */
  defaults: string[]
}

/** What the file wants of a page. Whether that happens is for the rules to say. */
export type Intent =
  /** It is out already, and keeps its date. If that is still to come, it is scheduled. */
  | { to: 'published'; time: Moment; updatedAt?: Date }
  /** It is to go out then. If that has passed, it goes out only when asked. */
  | { to: 'scheduled'; time: Moment; publishedAt?: Date; kept?: boolean; state?: 'needs_reconfirm' | 'needs_approval' }
  /** It stays off the site. `time` is only shown, and `publishedAt` is the date that it carries if it ever goes out. */
  | { to: 'draft'; reason?: string; time?: Moment; publishedAt?: Date }

/** The intent as it is or, given a reason, a draft that keeps its date. */
export function heldBack(intent: Intent, reason: string | undefined): Intent {
  if (!reason) return intent
  if (intent.to === 'draft') return { ...intent, reason: intent.reason ? `${intent.reason} ${reason}` : reason }
  return { to: 'draft', reason, time: intent.time, ...(intent.to === 'published' && { publishedAt: intent.time.at }) }
}

interface Row {
  row: number
  file?: string
  title: string | null
  path: string | null
  /** Only an export names one. */
  collection?: string
}

/** A row that is left out on purpose, or that cannot be read. */
export interface UnusedEntry extends Row {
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
  /** The path that it asks for, before any number is added. */
  ownPath: string
  /** A checksum of its body as the file has it. */
  text: number
}

/** What a calendar's row says of the collection that it is for, by name or by path. */
export interface Home {
  /** Its Collection column. */
  named: string
  /** Its section, and the folders of its address. */
  hints: string[]
}

/** A calendar's row that has no body, or a post in the trash. It has a title, a path or both. */
export interface PlanEntry extends Row {
  kind: 'plan'
  intent: Intent
  /** It is not to happen after all. */
  cancelled?: { time?: Moment }
  origin?: Origin
  home?: Home
}

/** A row that brings a page's text. */
export interface PageEntry extends Row {
  kind: 'page'
  title: string
  path: string
  /** The path was made from the title, so an existing page with that title is the one meant. */
  matchesByTitle?: boolean
  /** It is written about this site's pages, so it may schedule new text for a live one. Another site's post may not. */
  updatesLive?: boolean
  intent: Intent
  takedown?: Moment
  /** What was assumed beside the time: `Title Untitled`, `Path from the title`. */
  defaults: string[]
  /** An export's row has `exported`, and every other has `origin`. */
  exported?: Exported
  origin?: Origin
  home?: Home
  /** Does the costly part, such as turning HTML into Markdown, once, when the row's turn comes. A `Refusal` is the row's error. */
  load: (storeImage: StoreImage) => Text | Promise<Text>
}

export type Entry = UnusedEntry | PlanEntry | PageEntry

/** An export has a row for each version in use, and each is the whole of its version. */
export interface Exported {
  /** Shared by the rows of one document, which are applied in the order of `step`, from 0. */
  documentId: string
  step: number
  /** A later step brings a newer version. */
  followed: boolean
  status?: ReviewStatus | 'archived'
  set?: string
  sourceId?: string
}

/** It is checked against the limits afterwards. What is left out stays as an existing page has it. */
export interface Text {
  byline?: string
  leadImage?: string
  locales: Record<string, { title: string; summary?: string; body: string; fields?: Record<string, unknown> }>
  /** What could not be carried over, as sentences. */
  notes?: string[]
}

/** Gives the address that an image will have. A `Refusal` says why it cannot be stored. */
export type StoreImage = (image: Source, formerId?: string) => Promise<string>
