import { usesPath } from '@/lib/content/documents/claim-paths'
import { pathSchema } from '@/lib/content/documents/content-schema'
import type { Context } from '@/lib/identity/access/context'
import { batches } from '@/lib/platform/batches'
import { jsonb, sql } from '@/lib/platform/db/sql'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { Refusal } from '@/lib/platform/refusal'
import { isUuid } from '@/lib/platform/schemas'
import { findElsewhere } from './find-elsewhere'
import { digest, intentDigestOf, readImportRecords, type ImportRecord } from './import-records'
import { indexPages, type PageIndex } from './page-index'
import { recogniseRows } from './recognise-rows'
import { isHistory, isOpen, isPage, isPost, stopRow, type OpenRow, type Row, type RowWork } from './row'
import { separatePosts } from './separate-posts'

const BATCH_ROWS = 2_000

interface When {
  now: Date
  backdate?: boolean
}

/**
 * Finds the page that each row is about: the one that it had before, else by its path, else by its title. A calendar's row
 * with a new date tries its former page last, since a recurring slug or title passes from page to page.
 */
export async function matchRows(ctx: Context, rows: Row[], when: When): Promise<void> {
  for (const row of rows.filter(isOpen).filter(isPage)) {
    const { data, error } = pathSchema.safeParse(row.entry.path)
    if (data) row.entry.path = data
    else stopRow(row, 'error', `This path cannot be used. ${error?.issues[0]?.message}`)
    await yieldToEventLoop()
  }
  await recogniseRows(ctx, rows.filter(isOpen), when.now)
  for (const batch of batches(rows.filter(isOpen), BATCH_ROWS)) await matchExactly(ctx, batch, keepsFormerPage)
  await separatePosts(ctx, rows.filter(isOpen))

  const loose = rows
    .filter(isOpen)
    .filter((row) => !row.work.match && !isPost(row) && (!isPage(row) || row.entry.matchesByTitle))
  if (loose[0]) {
    const index = await indexPages(ctx.db.client, loose[0].work.collection.id)
    for (const row of loose) matchLoosely(row, index)
  }
  const strays = rows.filter(isOpen).filter(({ work }) => !work.match && work.record?.documentId)
  for (const batch of batches(strays, BATCH_ROWS)) await matchExactly(ctx, batch, () => true)
  await findElsewhere(ctx, rows.filter(isOpen))
  stopRepeats(rows.filter(isOpen), when)
}

function keepsFormerPage(entry: OpenRow['entry'], record: ImportRecord): boolean {
  return entry.kind === 'page' || entry.origin !== undefined || record.intentDigest === intentDigestOf(entry)
}

async function matchExactly({ db }: Context, rows: OpenRow[], keepsPage: typeof keepsFormerPage): Promise<void> {
  const records = await readImportRecords(
    db.client,
    rows.map(({ work }) => work),
  )
  const wanted = rows.map(({ entry, work }, index) => {
    const formerId = entry.kind === 'page' ? entry.exported?.documentId : undefined
    const record = records[index]
    const id =
      (record && keepsPage(entry, record) ? record.documentId : null) ??
      (formerId && isUuid(formerId) ? formerId : null)
    return { index, collectionId: work.collection.id, id, path: pathSchema.safeParse(entry.path).data }
  })
  const found = await db.client.$queryRaw<{ index: number; documentId: string; versionId: string }[]>`
    SELECT index, d.id AS "documentId", d.current_version_id AS "versionId"
    FROM jsonb_to_recordset(${jsonb(wanted)}) AS wanted(index int, "collectionId" uuid, id uuid, path text)
    CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = coalesce(
      (SELECT id FROM documents WHERE id = wanted.id AND (collection_id = wanted."collectionId") IS TRUE),
      (SELECT document_id FROM path_claims claim WHERE collection_id = wanted."collectionId" AND path = wanted.path
        AND ${usesPath(sql`claim.document_id`, sql`claim.path`)})) LIMIT 1) d`
  rows.forEach(({ work }, index) => (work.record = records[index]))
  for (const { index, ...match } of found) (rows[index] as OpenRow).work.match = match
}

function matchLoosely(row: OpenRow, index: PageIndex): void {
  const { path, title } = row.entry
  const bySlug = !isPage(row) && path ? index.bySlug(path) : []
  const byTitle = title ? index.byTitle(title) : []
  const [match, ...others] = bySlug.length === 1 || byTitle.length === 0 ? bySlug : byTitle
  if (others.length === 0) row.work.match = match
  else
    stopRow(row, 'error', `${others.length + 1} pages fit this row. Give it the whole path of the one that is meant.`)
}

/** Stops each row that would change the same page as an earlier row. */
function stopRepeats(rows: OpenRow[], { now, backdate }: When): void {
  const firstRows = new Map<string, OpenRow>()
  const documentOf = ({ entry }: OpenRow): unknown => (entry.kind === 'page' && entry.exported?.documentId) || entry

  for (const row of rows) {
    const { entry, work } = row
    if (isPost(row) || (entry.kind === 'textless' && entry.intent.to === 'draft') || isHistory(entry, now, backdate))
      continue
    const targets = targetsOf(row, work)
    const first = targets.map((target) => firstRows.get(target)).find((it) => it && documentOf(it) !== documentOf(row))
    if (!first) for (const target of targets) firstRows.set(target, row)
    else
      stopRow(row, 'error', `${first.item.file ?? `Row ${first.item.row}`} is about the same page. Keep one of them.`)
  }
}

function targetsOf(row: OpenRow, { match, collection, key }: RowWork): string[] {
  return [...(match ? [match.documentId, key] : []), ...(isPage(row) ? [`${collection.id} ${row.entry.path}`] : [])]
}

/**
 * Gives a fingerprint of the versions that rows matched, and refuses if the preview's differs. An import thus neither
 * schedules nor replaces a version that its preview did not see.
 */
export function requireFingerprint(rows: Row[], expected: string | undefined): string {
  const versions = rows.flatMap(({ work }) => work?.match?.versionId ?? [])
  const fingerprint = Buffer.from(digest(versions), 'base64url').toString('hex')
  if (expected === undefined || expected === fingerprint) return fingerprint
  throw new Refusal(
    'STALE_VERSION',
    'Some of these pages changed after the preview, so nothing was imported. Check again.',
  )
}
