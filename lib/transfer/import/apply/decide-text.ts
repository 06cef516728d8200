import { v7 as uuid } from 'uuid'
import { toContent, type Content } from '@/lib/content/documents/content'
import type { DocumentState } from '@/lib/content/documents/document-state'
import { requireKnownLocales } from '@/lib/content/documents/locales'
import { isSameContent } from '@/lib/editing/documents/add-version'
import type { Context } from '@/lib/identity/access/context'
import { requireMay } from '@/lib/identity/access/permissions'
import type { Change } from './commit-changes'
import { EMPTY_RECORD, intentDigestOf, type ImportRecord } from './import-records'
import type { LoadedRow } from './load-text'
import { isScheduledUpdate, needsRedating } from './row'

export interface TextChange extends Change, Omit<LoadedRow, 'row'> {
  row: LoadedRow['row']
  after: DocumentState
  content: Content
}

/** The content of the versions in use, by id. */
export type Contents = Map<string, Content>

/** The new version that a row makes, or else the id of the version that has its text already. It may refuse. */
export function decideText(ctx: Context, loaded: LoadedRow, contents: Contents): TextChange | string {
  const { row, textDigest } = loaded
  const { document, record, collection } = row.work
  const isUnchanged = record?.textDigest === textDigest && record.documentId === document?.id
  const sameVersionId = (isUnchanged && record.versionId) || (document && findSameVersion(loaded, document, contents))
  if (sameVersionId && !needsRedating(row.work)) return sameVersionId

  const before = document && contents.get(document.current.id)
  const content = contentOf(loaded, before)
  requireMay(ctx, document ? 'update' : 'create', collection)
  requireKnownLocales(ctx, content, Object.keys(before?.locales ?? {}))

  const after = withVersion(loaded, content)
  const recorded = {
    ...EMPTY_RECORD,
    documentId: after.id,
    versionId: after.current.id,
    textDigest,
    origin: row.work.origin ?? null,
  }
  return { content, after, record: { ...recorded, ...decideIfMayGoLive(loaded, content, contents) }, ...loaded }
}

/**
 * The content that a row gives its document. A row of an export is a whole version. Any other row keeps the document's
 * path, and whatever it does not mention.
 */
function contentOf({ row: { entry }, text }: LoadedRow, before: Content | undefined): Content {
  if (!before || entry.exported) return toContent({ path: entry.path, ...text })
  const { byline = before.byline, leadImage = before.leadImage } = text
  const given = Object.entries(text.locales).map(([locale, { title, body, summary, fields }]) => {
    const kept = before.locales[locale]
    return [locale, { title, body, summary: summary ?? kept?.summary, fields: fields ?? kept?.fields }] as const
  })
  return toContent({
    path: before.path,
    byline,
    leadImage,
    locales: { ...before.locales, ...Object.fromEntries(given) },
  })
}

/** Finds a version in use that has the row's text, so that live or scheduled text is not saved again over a newer draft. */
function findSameVersion(loaded: LoadedRow, document: DocumentState, contents: Contents): string | undefined {
  const { current, live, pending } = document
  const { exported, intent } = loaded.row.entry
  // An export's later step is a version of its own, even if an edit brought the live text back.
  if (exported?.step && exported.documentId !== document.id && current.status === 'published') return undefined

  const own = { published: live?.versionId, scheduled: pending.publish?.version?.id, draft: undefined }[intent.to]
  return [own, current.id, exported ? undefined : live?.versionId].find((id) => {
    const stored = id && contents.get(id)
    return stored && isSameContent(contentOf(loaded, stored), stored)
  })
}

/**
 * Decides whether new text may go live as its row says. It may if it includes no edit made here, and replaces nothing
 * live or only what this row brought before. Failing that, it may still be a scheduled update. Otherwise the row is
 * recorded as carried out, and its text waits as a draft for a person.
 */
function decideIfMayGoLive(
  loaded: LoadedRow,
  content: Content,
  contents: Contents,
): Pick<ImportRecord, 'intentDigest' | 'mayGoLive'> {
  const { entry, work } = loaded.row
  const live = work.document?.live
  // A title that comes again on another day, such as a newsletter's, is not the same page.
  const recurs = entry.matchesByTitle && work.record?.intentDigest !== intentDigestOf(entry)
  const mayGoLive =
    (!live || (live.versionId === work.record?.versionId && !recurs)) && !includesLocalEdits(loaded, content, contents)
  if (mayGoLive && live) return { mayGoLive, intentDigest: null }

  const waits = !mayGoLive && entry.intent.to !== 'draft' && !isScheduledUpdate(loaded.row)
  return { mayGoLive, intentDigest: waits ? intentDigestOf(entry) : (work.record?.intentDigest ?? null) }
}

/**
 * Whether the new version would include edits made here. What a row does not mention comes from the current version,
 * which may have someone's unpublished translation.
 */
function includesLocalEdits(loaded: LoadedRow, content: Content, contents: Contents): boolean {
  const { document, record } = loaded.row.work
  if (!document) return false
  if (document.live) return !isSameContent(content, contentOf(loaded, contents.get(document.live.versionId)))
  const own = record?.mayGoLive && record.versionId ? contents.get(record.versionId) : undefined
  return !isSameContent(content, { ...contentOf(loaded, own), path: content.path })
}

function withVersion({ row: { entry, work }, text }: LoadedRow, { path }: Content): DocumentState {
  const { document, collection } = work
  const number = (document?.current.number ?? 0) + 1
  const sourceId = text.sourceId ?? null
  const current = { id: uuid(), number, status: 'draft', path, title: entry.title, sourceId } as const
  if (!document)
    return { id: uuid(), setId: null, collection, current, live: null, isDraftBehind: false, pending: {}, releases: [] }

  const { publish } = document.pending
  const suspended = publish && !publish.kept && { publish: { ...publish, state: 'needs_reconfirm' as const } }
  return { ...document, current, pending: { ...document.pending, ...suspended } }
}
