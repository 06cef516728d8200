import { knownCollectionIds } from '@/lib/content/documents/document-state'
import type { Collection, Context } from '@/lib/identity/access/context'
import { quoted } from '@/lib/platform/words'
import { titleKey } from './import-records'
import { indexPages } from './page-index'
import { isPage, stopRow, type OpenRow } from './row'

/**
 * Finds the rows of a calendar that are about another collection, by what they say or by a page there. A deliverable
 * made of such a row would show its title and day to the readers of this collection.
 */
export async function findElsewhere(ctx: Context, rows: OpenRow[]): Promise<void> {
  const own = rows[0]?.work.collection
  const byName = new Map<string, Collection>()
  // The chosen collection comes last, so that it wins any name that it shares with another.
  for (const each of [...ctx.collections, ...(own ? [own] : [])]) {
    for (const name of [each.name, each.path]) byName.set(titleKey(name), each)
  }

  const unplaced: OpenRow[] = []
  for (const row of rows) {
    const { collectionHints } = row.entry
    if (!collectionHints) continue
    const said = [collectionHints.named, ...(row.work.match ? [] : collectionHints.hints)].find(
      (name) => name && byName.has(titleKey(name)),
    )
    const collection = said ? byName.get(titleKey(said)) : undefined
    if (said && collection && collection !== own) {
      if (isPage(row)) stopRow(row, 'skipped', belongsIn(said))
      else placeIn(row, said, { collection })
    } else if (!said && !row.work.match && !isPage(row) && row.entry.intent.time) unplaced.push(row)
  }

  const known = knownCollectionIds(ctx)
  for (const collection of ctx.collections.filter(
    ({ id }) => unplaced.length > 0 && id !== own?.id && known.includes(id),
  )) {
    const index = await indexPages(ctx.db.client, collection.id)
    for (const row of unplaced.filter(({ work }) => !work.elsewhere)) {
      const { path, title } = row.entry
      const page = (path && index.bySlug(path)[0]) || (title && index.byTitle(title)[0])
      if (page) placeIn(row, collection.name, { collection, documentId: page.documentId })
    }
  }
}

const belongsIn = (name: string): string =>
  `It belongs in ${quoted(name.trim())}. Import the file into that collection too.`

function placeIn({ work, item }: OpenRow, name: string, elsewhere: OpenRow['work']['elsewhere']): void {
  Object.assign(work, { elsewhere, match: undefined })
  item.reason = belongsIn(name)
}
