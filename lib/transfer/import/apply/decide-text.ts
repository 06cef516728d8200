import { v7 as uuid } from 'uuid'
import { toContent, type Content } from '@/lib/content/documents/content'
import type { DocumentState } from '@/lib/content/documents/document-state'
import { requireKnownLocales } from '@/lib/content/documents/locales'
import { isSameContent } from '@/lib/editing/documents/add-version'
import type { Context } from '@/lib/identity/access/context'
import { requireMay } from '@/lib/identity/access/permissions'
import type { Change } from './commit-changes'
import type { Loaded } from './load-text'
import { intentDigestOf, NO_MARK, type Mark } from './marks'
import { isScheduledUpdate, needsRedating } from './row'

export interface TextChange extends Change, Omit<Loaded, 'row'> {
  row: Loaded['row']
  after: DocumentState
  content: Content
}

/** The content of the versions in use, by id. */
export type Contents = Map<string, Content>

/** The new version that a row makes, or else the id of the version that has its text already. It may refuse. */
export function decideText(ctx: Context, loaded: Loaded, contents: Contents): TextChange | string {
  const { row, textDigest } = loaded
  const { document, mark, collection } = row.work
  const isUnchanged = mark?.textDigest === textDigest && mark.documentId === document?.id
  const holder = (isUnchanged && mark.versionId) || (document && findHolder(loaded, document, contents))
  if (holder && !needsRedating(row.work)) return holder

  const before = document && contents.get(document.current.id)
  const content = contentOf(loaded, before)
  requireMay(ctx, document ? 'update' : 'create', collection)
  requireKnownLocales(ctx, content, Object.keys(before?.locales ?? {}))

  const after = withVersion(loaded, content)
  const marked = {
    ...NO_MARK,
    documentId: after.id,
    versionId: after.current.id,
    textDigest,
    origin: row.work.origin ?? null,
  }
  return { ...loaded, content, after, mark: { ...marked, ...settle(loaded, content, contents) } }
}

/** An export's row is a whole version. Any other leaves the page's path, and whatever it does not mention. */
function contentOf({ row: { entry }, text }: Loaded, before: Content | undefined): Content {
  if (!before || entry.exported) return toContent({ ...text, path: entry.path })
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

/** Text that is live or scheduled already is not saved again over a newer draft. */
function findHolder(loaded: Loaded, document: DocumentState, contents: Contents): string | undefined {
  const { current, live, pending } = document
  const { exported, intent } = loaded.row.entry
  // An export's later step is a version of its own, even if an edit brought the live text back.
  if (exported?.step && exported.documentId !== document.id && current.status === 'published') return undefined

  const own = { published: live?.versionId, scheduled: pending.publish?.version?.id, draft: undefined }[intent.to]
  return [own, current.id, exported ? undefined : live?.versionId].find((id) => {
    const held = id && contents.get(id)
    return held && isSameContent(contentOf(loaded, held), held)
  })
}

/**
 * New text goes out as the row says only where it takes along no edit made here, and replaces nothing live or only what
 * this row brought before, or else as a scheduled update. Anywhere else the row counts as carried out, and its text
 * waits as a draft for a person.
 */
function settle(loaded: Loaded, content: Content, contents: Contents): Pick<Mark, 'intentDigest' | 'releasable'> {
  const { entry, work } = loaded.row
  const live = work.document?.live
  // A title that comes again on another day, such as a newsletter's, is not the same page.
  const recurs = entry.matchesByTitle && work.mark?.intentDigest !== intentDigestOf(entry)
  const releasable =
    (!live || (live.versionId === work.mark?.versionId && !recurs)) && !takesEditsAlong(loaded, content, contents)
  if (releasable && live) return { releasable, intentDigest: null }

  const waits = !releasable && entry.intent.to !== 'draft' && !isScheduledUpdate(loaded.row)
  return { releasable, intentDigest: waits ? intentDigestOf(entry) : (work.mark?.intentDigest ?? null) }
}

/** What a row does not mention comes from the current version, which may hold someone's unpublished translation. */
function takesEditsAlong(loaded: Loaded, content: Content, contents: Contents): boolean {
  const { document, mark } = loaded.row.work
  if (!document) return false
  if (document.live) return !isSameContent(content, contentOf(loaded, contents.get(document.live.versionId)))
  const own = mark?.releasable && mark.versionId ? contents.get(mark.versionId) : undefined
  return !isSameContent(content, { ...contentOf(loaded, own), path: content.path })
}

function withVersion({ row: { entry, work }, text }: Loaded, { path }: Content): DocumentState {
  const { document, collection } = work
  const number = (document?.current.number ?? 0) + 1
  const sourceId = text.sourceId ?? null
  const current = { id: uuid(), number, status: 'draft', path, title: entry.title, sourceId } as const
  if (!document) return { id: uuid(), setId: null, collection, current, live: null, isCorrected: false, pending: {} }

  const { publish } = document.pending
  const suspended = publish && !publish.kept && { publish: { ...publish, state: 'needs_reconfirm' as const } }
  return { ...document, current, pending: { ...document.pending, ...suspended } }
}
