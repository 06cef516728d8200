import type { Context } from '@/lib/identity/access/context'
import { batches } from '@/lib/platform/batches'
import { uuids } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { numberedFrom, pathNumberer } from '@/lib/transfer/import/blog/paths'
import type { PageEntry } from '@/lib/transfer/import/entry'
import { titleKey } from './import-records'
import { givePath } from './recognise-rows'
import { isPage, isPost, type OpenRow } from './row'

const BATCH_ROWS = 2_000

/**
 * Gives a numbered path to each new post whose own path is taken, by an earlier row or by a different page. A page at
 * that path counts as the post itself only if it has the post's title, and no other site's post brought it.
 */
export async function separatePosts(ctx: Context, rows: OpenRow[]): Promise<void> {
  const newcomers = rows.filter((row) => isPost(row) && !row.work.record)
  for (const { work } of newcomers.filter((row) => !isPage(row))) work.match = undefined
  const posts = newcomers.filter(isPage).sort((a, b) => Number(isDraft(a)) - Number(isDraft(b)))
  const titles = await titlesOfOwnPages(
    ctx,
    posts.flatMap(({ work }) => work.match?.documentId ?? []),
  )

  const taken = new Set<string>()
  const displaced = posts.filter(({ entry: { path, title }, work: { match } }) => {
    const isFree = !taken.has(path) && (!match || titles.get(match.documentId)?.includes(titleKey(title)))
    if (isFree) taken.add(path)
    return !isFree
  })
  if (displaced[0]) await numberPaths(ctx, displaced[0].work.collection.id, displaced, taken)
}

const isDraft = ({ entry }: OpenRow): boolean => entry.intent.to === 'draft'

async function titlesOfOwnPages({ db }: Context, ids: string[]): Promise<Map<string, string[]>> {
  const titles = new Map<string, string[]>()
  for (const batch of batches(ids, BATCH_ROWS)) {
    const pages = await db.client.$queryRaw<{ id: string; text: string }[]>`
      SELECT id, search_text AS text FROM documents d WHERE id = ANY(${uuids(batch)})
        AND NOT EXISTS (SELECT FROM import_marks WHERE document_id = d.id AND origin->>'format' <> 'calendar')`
    // A search text is the titles and then the path, a line each.
    for (const { id, text } of pages) titles.set(id, text.split('\n').slice(0, -1).map(titleKey))
  }
  return titles
}

async function numberPaths(
  { db }: Context,
  collectionId: string,
  rows: OpenRow<PageEntry>[],
  taken: Set<string>,
): Promise<void> {
  const numbered = await db.client.$queryRaw<{ path: string }[]>`
    SELECT path FROM path_claims WHERE collection_id = ${collectionId}::uuid AND path ~ '-[0-9]+$'`
  for (const { path } of numbered) taken.add(path)

  const numberPath = pathNumberer(taken)
  for (const row of rows) {
    const { ownPath = row.entry.path } = row.entry.origin ?? {}
    const stem = ownPath.slice(0, LIMITS.pathLength - 10).replace(/\p{Cs}$/u, '')
    row.work.match = undefined
    givePath(row, numberPath(stem))
    row.item.defaults = [...new Set([...row.item.defaults, numberedFrom(ownPath)])]
  }
}
