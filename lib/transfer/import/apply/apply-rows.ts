import { findDocuments } from '@/lib/content/documents/document-state'
import { batches } from '@/lib/platform/batches'
import { databaseNow } from '@/lib/platform/db/clock'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import type { PageEntry } from '@/lib/transfer/import/entry'
import type { Progress } from '@/lib/transfer/import/result'
import { addDeliverables, type KnownDeliverables } from './add-deliverables'
import { CHANGED_MEANWHILE } from './commit-changes'
import { openImageStore, type ImageStore } from './image-store'
import { loadText, type LoadedRow } from './load-text'
import { publishPages } from './publish-pages'
import type { Imported } from './release-versions'
import { reviewPages } from './review-pages'
import { isOpen, isPage, stopRow, type ImportRun, type OpenRow, type Row, type RowWork } from './row'
import { updateImportedDeliverables } from './update-deliverables'
import { writeTexts } from './write-texts'

/** A batch's pages go live as one deployment. */
const BATCH_ROWS = 1_000

/** How much text is converted and saved at a time. It is copied several times on its way to the database. */
const SAVED_CHARACTERS = 500_000

/** The state of each of an export's documents after its earlier steps, by its id in the export. */
type EarlierSteps = Map<string, RowWork['document']>

/**
 * Takes the rows through the steps that an editor would: save, review, then publish or schedule, or else make a
 * deliverable. Gives what an export's releases need to know of their pages.
 */
export async function applyRows(
  run: ImportRun,
  rows: Row[],
  onProgress: (progress: Progress) => void,
): Promise<Imported> {
  const open = rows.filter(isOpen)
  const images = openImageStore(run.ctx)
  const imported: Imported = { documents: new Map(), versions: new Map(), images }
  const earlier: EarlierSteps = new Map()
  const known: KnownDeliverables = { days: new Set(), keys: new Set() }

  let done = rows.length - open.length
  for (const batch of batchesOf(open)) {
    onProgress({ done, total: rows.length })
    await findPages(run, batch, earlier)
    await saveTexts(run, batch.filter(isOpen).filter(isPage), images)
    const now = await databaseNow(run.ctx.db.client)
    await reviewPages(run, batch.filter(isOpen), now)
    await publishPages(run, batch.filter(isOpen), now)
    await updateImportedDeliverables(run, batch.filter(isOpen))
    await addDeliverables(run, batch.filter(isOpen), known)
    for (const row of batch.filter(isOpen).filter(isPage)) noteForReleases(row, imported)
    for (const row of batch) finish(run, row, earlier)
    done += batch.length
  }
  onProgress({ done, total: rows.length })
  return imported
}

/** Splits the rows into batches, so that all of an export's documents take their first step before any takes its second. */
function batchesOf(rows: OpenRow[]): OpenRow[][] {
  const stepOf = (row: OpenRow): number => (isPage(row) && row.entry.exported?.step) || 0
  const steps = [...new Set(rows.map(stepOf))].sort()
  return steps.flatMap((step) => [
    ...batches(
      rows.filter((row) => stepOf(row) === step),
      BATCH_ROWS,
    ),
  ])
}

/** Converts and saves the rows' texts in pieces, converting each piece while the database saves the one before. */
async function saveTexts(run: ImportRun, rows: OpenRow<PageEntry>[], images: ImageStore): Promise<void> {
  const left = rows.toReversed()
  async function loadPiece(): Promise<LoadedRow[]> {
    const texts: LoadedRow[] = []
    for (let characters = 0, row; characters < SAVED_CHARACTERS && (row = left.pop());) {
      const loaded = await loadText(run, row, images)
      if (loaded) texts.push(loaded)
      characters += loaded?.characters ?? 0
      await yieldToEventLoop()
    }
    return texts
  }

  for (let piece = await loadPiece(); piece.length > 0;) {
    const [next] = await Promise.all([loadPiece(), writeTexts(run, piece, images)])
    piece = next
  }
}

async function findPages({ ctx }: ImportRun, rows: OpenRow[], earlier: EarlierSteps): Promise<void> {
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
    if (!carried && document?.current.id !== match?.versionId) stopRow(row, 'skipped', CHANGED_MEANWHILE)
  }
}

function noteForReleases({ entry, work }: OpenRow<PageEntry>, { documents, versions }: Imported): void {
  const { exported } = entry
  if (!exported?.versionId || !work.document || !work.versionId) return
  documents.set(exported.documentId, work.document)
  versions.set(exported.versionId, { id: work.versionId, documentId: work.document.id })
}

function finish({ options }: ImportRun, row: Row, earlier: EarlierSteps): void {
  const { entry, item, work } = row
  if (!options.dryRun) item.documentId ??= work?.document?.id
  if (entry.kind === 'page' && entry.exported?.followed) earlier.set(entry.exported.documentId, work?.document)
  row.work = undefined
}
