import { crc32 } from 'node:zlib'
import type { Context } from '@/lib/identity/access/context'
import { batches } from '@/lib/platform/batches'
import { iso, jsonb, sql } from '@/lib/platform/db/sql'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import type { Origin } from '@/lib/transfer/import/entry'
import { digest, intentDigestOf, type Traits } from './marks'
import { pairOff, type Likeness } from './pair-off'
import { isPage, isPost, type OpenRow } from './row'

const BATCH_ROWS = 2_000

type Asking = Traits & { row: OpenRow }
type Earlier = Traits & { key: string }

/** Finds the mark that each row left when it was imported before, among those of all the rows that asked for its path. */
export async function recogniseRows(ctx: Context, rows: OpenRow[], now: Date): Promise<void> {
  const asking = rows.flatMap((row): Asking | [] => {
    if (!row.entry.origin) return []
    row.work.origin = traitsOf(row, row.entry.origin)
    return { ...row.work.origin, row }
  })
  const collectionId = asking[0]?.row.work.collection.id
  if (!collectionId) return

  const earlier: Earlier[] = []
  for (const paths of batches([...new Set(asking.map(({ ownPath }) => ownPath))], BATCH_ROWS)) {
    const marks = await ctx.db.client.$queryRaw<{ key: string; origin: Traits }[]>`
      SELECT key, origin FROM import_marks WHERE collection_id = ${collectionId}::uuid AND own_path = ANY(${paths}) ORDER BY key`
    for (const { key, origin } of marks) earlier.push({ ...origin, key })
  }
  const pairs = pairOff<Traits, Asking, Earlier>(asking, earlier, likenesses(now))
  const keys = new Set(Array.from(pairs.values(), ({ key }) => key))
  for (const batch of batches(
    asking.filter((each) => !pairs.has(each)),
    BATCH_ROWS,
  )) {
    for (const [each, found] of await findWithoutOrigin(ctx, collectionId, batch)) {
      if (!keys.has(found.key)) pairs.set(each, found)
      keys.add(found.key)
    }
  }

  for (const each of asking) {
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

function traitsOf({ entry: { title, path, intent } }: OpenRow, { format, site, id, ownPath, text }: Origin): Traits {
  const date = (intent.time?.at ?? (intent.to === 'draft' ? intent.publishedAt : undefined))?.getTime() ?? null
  return { format, ownPath, text, site: crc32(site), id: crc32(id), title: crc32(title ?? ''), date, path: path ?? '' }
}

/** The surest first, so that of two rows with one path each finds its own. */
function likenesses(now: Date): Likeness<Traits>[] {
  const shared: (keyof Traits)[][] = [
    ['id', 'title', 'date', 'text'],
    ['id', 'date'],
    ['id', 'title'],
    ['id'],
    ['title', 'date'],
    ['title', 'text'],
    ['title'],
  ]
  return shared.map((names) => ({
    key: (traits) => [traits.format, ...names.map((name) => traits[name]), traits.ownPath].join(' '),
    fits: (earlier, row) => isSameRow(earlier, row, now),
  }))
}

/** A post's id settles it. A file's name does not, since every site has an `about.md`, and a file can be renamed. */
function isSameRow(earlier: Traits, row: Traits, now: Date): boolean {
  const has = (name: keyof Traits): boolean => earlier[name] === row[name]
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

interface FormerMark {
  key: string
  intentDigest: string | null
  title: string | null
  liveSince: string | null
}

/** A mark from before origins were kept is known by its path alone. Its page's title and date must make up for that. */
async function findWithoutOrigin(
  { db }: Context,
  collectionId: string,
  asking: Asking[],
): Promise<[Asking, Earlier][]> {
  const keyOf = ({ row }: Asking): string => row.work.key
  const marks = await db.client.$queryRaw<FormerMark[]>`
    SELECT key, intent_digest AS "intentDigest", (SELECT title FROM versions WHERE id = m.version_id),
      (SELECT ${iso(sql`published_at`)} FROM live_pages WHERE document_id = m.document_id) AS "liveSince"
    FROM import_marks m WHERE collection_id = ${collectionId}::uuid AND origin IS NULL
      AND key = ANY(ARRAY(SELECT jsonb_array_elements_text(${jsonb(asking.map(keyOf))})))`
  const byKey = new Map(marks.map((mark) => [mark.key, mark]))

  return asking.flatMap((each): [Asking, Earlier][] => {
    const mark = byKey.size > 0 ? byKey.get(keyOf(each)) : undefined
    if (!mark) return []
    const { row, date } = each
    const hasIntent = mark.intentDigest === intentDigestOf(row.entry)
    const hasDate = date !== null && (hasIntent || Date.parse(mark.liveSince ?? '') === date)
    const hasTitle = mark.title === row.entry.title && (hasIntent || !mark.liveSince || !isPage(row))
    return !isPost(row) || hasDate || hasTitle ? [[each, { ...each, key: mark.key }]] : []
  })
}
