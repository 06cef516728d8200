import type { Content } from '@/lib/content/documents/content'
import { contentColumns } from '@/lib/content/documents/document-view'
import { writeVersions } from '@/lib/content/documents/write-versions'
import { unknownImage } from '@/lib/content/images/record-image-uses'
import { addVersions } from '@/lib/editing/documents/add-version'
import { ensureSets } from '@/lib/editing/documents/ensure-sets'
import type { Context } from '@/lib/identity/access/context'
import { uuids, type Queryable } from '@/lib/platform/db/sql'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { isRefusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { commitChanges } from './commit-changes'
import { decideText, type Contents, type TextChange } from './decide-text'
import type { ImageStore } from './image-store'
import type { LoadedRow } from './load-text'
import { rememberDates } from './remember-dates'
import { needsRedating, stopRow, type ImportRun } from './row'

const DETAILS = { imported: true }

/** Saves each row's text as a draft: a new document, or a new version of the one that it matched. */
export async function writeTexts(run: ImportRun, texts: LoadedRow[], images: ImageStore): Promise<void> {
  const contents = await readContents(run.ctx.db.client, texts)
  const unknown = await images.findUnknown(texts.flatMap(({ imageIds }) => imageIds))

  const changes: TextChange[] = []
  for (const loaded of texts) {
    loaded.row.work.textDigest = loaded.textDigest
    try {
      const decided = decideText(run.ctx, loaded, contents)
      const missing = loaded.imageIds.find((id) => unknown.has(id))
      if (typeof decided === 'string') loaded.row.work.versionId = decided
      else if (missing) throw unknownImage(missing)
      else changes.push(decided)
    } catch (error) {
      if (!isRefusal(error)) throw error
      stopRow(loaded.row, error.code === 'FORBIDDEN' ? 'skipped' : 'error', error.message)
    }
    await yieldToEventLoop()
  }

  const pinnedIn = await releasesPinning(run.ctx, changes)
  if (!run.options.dryRun) await images.save(changes.flatMap(({ imageIds }) => imageIds))
  for (const { row, after } of await commitChanges(run, changes, (tx, made) => save(tx, run.ctx, made))) {
    Object.assign(row.item, { outcome: 'draft', path: after.current.path })
    row.work.versionId = after.current.id
    if (row.work.match) row.item.notes.push('A page is here already. This becomes its newest version.')
    for (const name of pinnedIn.get(after.id) ?? []) row.item.notes.push(`That suspends the release ${quoted(name)}.`)
  }
}

/** The names of the dated releases that pin the drafts which these changes replace, by document. */
async function releasesPinning(ctx: Context, changes: TextChange[]): Promise<Map<string, string[]>> {
  const ids = changes.flatMap(({ after }) => (after.releases.length > 0 ? after.id : []))
  if (ids.length === 0) return new Map()
  const rows = await ctx.db.client.$queryRaw<{ id: string; names: string[] }[]>`
    SELECT s.document_id AS id, array_agg(r.name ORDER BY r.due_at) AS names FROM schedules s JOIN releases r ON r.id = s.release_id
    WHERE s.document_id = ANY(${uuids(ids)}) AND s.pins_draft AND s.state IS NOT NULL GROUP BY 1`
  return new Map(rows.map(({ id, names }) => [id, names]))
}

/** The content of the matched documents' versions in use, except where a row's record shows that its text has not changed. */
async function readContents(db: Queryable, texts: LoadedRow[]): Promise<Contents> {
  const ids = texts.flatMap(({ row: { work }, textDigest }) => {
    if (!work.document || (work.record?.textDigest === textDigest && !needsRedating(work))) return []
    const { current, live, pending } = work.document
    return [current.id, live?.versionId, pending.publish?.version?.id, work.record?.versionId].flatMap((id) => id ?? [])
  })
  const rows = await db.$queryRaw<(Content & { id: string })[]>`
    SELECT v.id, v.path, ${contentColumns('v')} FROM versions v WHERE v.id = ANY(${uuids(ids)})`
  return new Map(rows.map(({ id, ...content }) => [id, content]))
}

async function save(tx: Queryable, ctx: Context, changes: TextChange[]): Promise<void> {
  const names = changes.map(({ text }) => text.set)
  const sets = await ensureSets(tx, ctx, names)
  const versions = changes.map(({ row, after, content, text }) => {
    const { id, sourceId } = after.current
    const version = { id, content, sourceId, setId: sets.get(text.set) ?? after.setId, details: DETAILS }
    return { document: after, version, isNew: !row.work.document }
  })

  const created = versions.flatMap(({ document, version, isNew }) =>
    isNew ? { ...version, documentId: document.id, collectionId: document.collection.id, number: 1 } : [],
  )
  const updated = versions.filter(({ isNew }) => !isNew)
  if (created.length > 0) await writeVersions(tx, ctx, 'document.created', created)
  if (updated.length > 0) await addVersions(tx, ctx, updated)
  const dates = changes.flatMap(({ row: { entry, work }, after }) => {
    const at = entry.intent.to === 'published' ? entry.intent.time.at : entry.intent.publishedAt
    return at && !work.document ? { id: after.id, at } : []
  })
  await rememberDates(tx, dates)
}
