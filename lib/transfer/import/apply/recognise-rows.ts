import { crc32 } from 'node:zlib'
import type { Context } from '@/lib/identity/access/context'
import { batches } from '@/lib/platform/batches'
import { iso, jsonb, sql } from '@/lib/platform/db/sql'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import type { Origin } from '@/lib/transfer/import/entry'
import { digest, intentDigestOf, type StoredOrigin } from './import-records'
import { pairByRules, type PairingRule } from './pair-by-rules'
import { isPage, isPost, type OpenRow } from './row'

const BATCH_ROWS = 2_000

type Incoming = StoredOrigin & { row: OpenRow }
type Earlier = StoredOrigin & { key: string }

/** Finds the record that each row left when it was imported before, among the records of all rows that asked for its path. */
export async function recogniseRows(ctx: Context, rows: OpenRow[], now: Date): Promise<void> {
  const incoming = rows.flatMap((row): Incoming | [] => {
    if (!row.entry.origin) return []
    row.work.origin = storedOriginOf(row, row.entry.origin)
    return { row, ...row.work.origin }
  })
  const collectionId = incoming[0]?.row.work.collection.id
  if (!collectionId) return

  const earlier: Earlier[] = []
  for (const paths of batches([...new Set(incoming.map(({ ownPath }) => ownPath))], BATCH_ROWS)) {
    const records = await ctx.db.client.$queryRaw<{ key: string; origin: StoredOrigin }[]>`
      SELECT key, origin FROM import_marks WHERE collection_id = ${collectionId}::uuid AND own_path = ANY(${paths}) ORDER BY key`
    for (const { key, origin } of records) earlier.push({ ...origin, key })
  }
  const pairs = pairByRules<StoredOrigin, Incoming, Earlier>(incoming, earlier, pairingRules(now))
  const keys = new Set(Array.from(pairs.values(), ({ key }) => key))
  for (const batch of batches(
    incoming.filter((each) => !pairs.has(each)),
    BATCH_ROWS,
  )) {
    for (const [each, found] of await findWithoutOrigin(ctx, collectionId, batch)) {
      if (!keys.has(found.key)) pairs.set(each, found)
      keys.add(found.key)
    }
  }

  for (const each of incoming) {
    const { row, date } = each
    const found = pairs.get(each)
    if (found) {
      row.work.key = found.key
      row.work.isRedated =
        row.entry.intent.to === 'published' &&
        row.entry.intent.time.at <= now &&
        found.date !== null &&
        found.date !== date
      givePath(row, found.path)
    } else {
      do row.work.key = digest(row.work.key, row.work.origin)
      while (keys.has(row.work.key))
      keys.add(row.work.key)
    }
    await yieldToEventLoop()
  }
}

export function givePath({ entry, item, work }: OpenRow, path: string): void {
  if (path === entry.path) return
  for (const each of [entry, item, work.origin]) if (each) each.path = path
}

function storedOriginOf(
  { entry: { title, path, intent } }: OpenRow,
  { format, site, id, ownPath, text }: Origin,
): StoredOrigin {
  const date = (intent.time?.at ?? (intent.to === 'draft' ? intent.publishedAt : undefined))?.getTime() ?? null
  return { format, ownPath, text, site: crc32(site), id: crc32(id), title: crc32(title ?? ''), date, path: path ?? '' }
}

/** The rules for pairing, surest first, so that two rows with one path each find their own record. */
function pairingRules(now: Date): PairingRule<StoredOrigin>[] {
  const shared: (keyof StoredOrigin)[][] = [
    ['id', 'title', 'date', 'text'],
    ['id', 'date'],
    ['id', 'title'],
    ['id'],
    ['title', 'date'],
    ['title', 'text'],
    ['title'],
  ]
  return shared.map((names) => ({
    key: (origin) => [origin.format, ...names.map((name) => origin[name]), origin.ownPath].join(' '),
    fits: (earlier, row) => isSameRow(earlier, row, now),
  }))
}

/**
 * Whether a row is an earlier one again. A post's id settles it. A file's name does not, since every site has an
 * `about.md`, and a file can be renamed.
 */
function isSameRow(earlier: StoredOrigin, row: StoredOrigin, now: Date): boolean {
  const has = (name: keyof StoredOrigin): boolean => earlier[name] === row[name]
  const isFile = row.format === 'markdown'
  const isOneSite = has('site') || !earlier.site || !row.site
  if (has('id')) {
    const wasNotOut = earlier.date === null || earlier.date > now.getTime()
    return !isFile || [has('title'), has('date'), has('text'), isOneSite, wasNotOut].filter(Boolean).length >= 2
  }
  if (!has('title')) return false
  if (has('date') && (has('text') || (isOneSite && row.date !== null))) return true
  // A Jekyll post is renamed when it leaves `_drafts`, and when its day is changed.
  return isFile && isOneSite && (has('text') || (earlier.date === null && row.date !== null))
}

interface OriginlessRecord {
  key: string
  intentDigest: string | null
  title: string | null
  liveSince: string | null
}

/**
 * Finds the records from before origins were stored. They are keyed by path alone, so their page's title or date must
 * match too.
 */
async function findWithoutOrigin(
  { db }: Context,
  collectionId: string,
  incoming: Incoming[],
): Promise<[Incoming, Earlier][]> {
  const keyOf = ({ row }: Incoming): string => row.work.key
  const records = await db.client.$queryRaw<OriginlessRecord[]>`
    SELECT key, intent_digest AS "intentDigest", (SELECT title FROM versions WHERE id = m.version_id),
      (SELECT ${iso(sql`published_at`)} FROM live_pages WHERE document_id = m.document_id) AS "liveSince"
    FROM import_marks m WHERE collection_id = ${collectionId}::uuid AND origin IS NULL
      AND key = ANY(ARRAY(SELECT jsonb_array_elements_text(${jsonb(incoming.map(keyOf))})))`
  const byKey = new Map(records.map((record) => [record.key, record]))

  return incoming.flatMap((each): [Incoming, Earlier][] => {
    const record = byKey.size > 0 ? byKey.get(keyOf(each)) : undefined
    if (!record) return []
    const { row, date } = each
    const hasIntent = record.intentDigest === intentDigestOf(row.entry)
    const hasDate = date !== null && (hasIntent || Date.parse(record.liveSince ?? '') === date)
    const hasTitle = record.title === row.entry.title && (hasIntent || !record.liveSince || !isPage(row))
    return !isPost(row) || hasDate || hasTitle ? [[each, { ...each, key: record.key }]] : []
  })
}
