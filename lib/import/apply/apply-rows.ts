import { findDocuments } from '@/lib/content/document-state'
import { breathe } from '@/lib/core/breathe'
import { databaseNow } from '@/lib/db/clock'
import type { Progress } from '@/lib/import/result'
import { CHANGED_MEANWHILE } from './commit-changes'
import { openImageStore, type ImageStore } from './image-store'
import { loadText, type Loaded } from './load-text'
import { planRows } from './plan-rows'
import { releasePages } from './release-pages'
import { reviewPages } from './review-pages'
import { isOpen, isPage, stop, type OpenRow, type Row, type Run, type Work } from './row'
import { writeTexts } from './write-texts'

/** A batch's pages go live as one deployment, and its text is all that is converted at one time. */
const BATCH = { rows: 1_000, characters: 4_000_000 }

/** Where an export's document has got to after its earlier steps, by its id in the export. */
type Earlier = Map<string, Work['document']>

/** Takes the rows through the steps that an editor would: save, review, then publish or schedule, or else plan. */
export async function applyRows(run: Run, rows: Row[], onProgress: (progress: Progress) => void): Promise<void> {
  const open = rows.filter(isOpen).sort((a, b) => stepOf(a) - stepOf(b))
  const [images, earlier, planned] = [openImageStore(run.ctx), new Map() as Earlier, new Set<string>()]

  for (let done = 0; done < open.length;) {
    onProgress({ done: rows.length - open.length + done, total: rows.length })
    const { batch, texts } = await loadBatch(run, open, done, images)
    done += batch.length

    await findPages(run, batch.filter(isOpen), earlier)
    await writeTexts(run, texts, images)
    const now = await databaseNow(run.ctx.db.client)
    await reviewPages(run, batch.filter(isOpen), now)
    await releasePages(run, batch.filter(isOpen), now)
    await planRows(run, batch.filter(isOpen), planned)
    for (const row of batch) finish(run, row, earlier)
  }
  onProgress({ done: rows.length, total: rows.length })
}

function stepOf(row: OpenRow): number {
  return (isPage(row) && row.entry.exported?.step) || 0
}

async function loadBatch(
  run: Run,
  rows: OpenRow[],
  start: number,
  images: ImageStore,
): Promise<{ batch: Row[]; texts: Loaded[] }> {
  const [batch, texts] = [[] as OpenRow[], [] as Loaded[]]
  let characters = 0
  for (const row of rows.slice(start, start + BATCH.rows)) {
    if (characters >= BATCH.characters || (batch[0] && stepOf(row) !== stepOf(batch[0]))) break
    batch.push(row)
    const loaded = isPage(row) ? await loadText(run, row, images) : undefined
    if (loaded) texts.push(loaded)
    characters += loaded?.characters ?? 0
    await breathe()
  }
  return { batch, texts }
}

async function findPages({ ctx }: Run, rows: OpenRow[], earlier: Earlier): Promise<void> {
  const ids = rows.flatMap(({ work }) => work.match?.documentId ?? [])
  const found = new Map((await findDocuments(ctx.db.client, ctx, ids)).map((document) => [document.id, document]))

  for (const row of rows) {
    const { match } = row.work
    const carried = isPage(row) && row.entry.exported && earlier.get(row.entry.exported.documentId)
    const document = carried || (match && found.get(match.documentId))
    row.work.document = document
    row.item.documentId = match?.documentId
    if (!isPage(row)) {
      row.work.versionId = document?.current.id
      Object.assign(row.item, document && { path: document.current.path, title: document.current.title })
    }
    if (!carried && document?.current.id !== match?.versionId) stop(row, 'skipped', CHANGED_MEANWHILE)
  }
}

function finish({ options }: Run, row: Row, earlier: Earlier): void {
  const { entry, item, work } = row
  if (!options.dryRun) item.documentId ??= work?.document?.id
  if (entry.kind === 'page' && entry.exported?.followed) earlier.set(entry.exported.documentId, work?.document)
  row.work = undefined
}
