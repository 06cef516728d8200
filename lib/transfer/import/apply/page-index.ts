import { ifGiven, sql, type Queryable } from '@/lib/platform/db/sql'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { titleKey } from './import-records'

const BATCH_ROWS = 10_000

interface Page {
  documentId: string
  versionId: string
}

/** A collection's pages by what a calendar calls them. */
export interface PageIndex {
  /** Finds pages by their whole path in any letter case, or else by its last part. */
  bySlug: (slug: string) => Page[]
  /** Finds pages by their title in any locale. */
  byTitle: (title: string) => Page[]
}

export async function indexPages(db: Queryable, collectionId: string): Promise<PageIndex> {
  const pages = new Map<string, Page[]>()
  const find = (kind: string, name: string): Page[] | undefined => pages.get(`${kind} ${titleKey(name)}`)
  function add(kind: string, name: string, page: Page): void {
    const found = find(kind, name)
    if (!found) pages.set(`${kind} ${titleKey(name)}`, [page])
    else if (found.at(-1) !== page) found.push(page)
  }

  let after: string | undefined
  do {
    const rows = await db.$queryRaw<(Page & { text: string })[]>`
      SELECT id AS "documentId", current_version_id AS "versionId", search_text AS text FROM documents
      WHERE collection_id = ${collectionId}::uuid AND ${ifGiven(after, (id) => sql`id > ${id}::uuid`)}
      ORDER BY id LIMIT ${BATCH_ROWS}`
    for (const { text, ...page } of rows) {
      // A search text is the titles and then the path, a line each.
      const [path = '', ...titles] = text.split('\n').reverse()
      add('path', path, page)
      add('slug', path.slice(path.lastIndexOf('/') + 1), page)
      for (const title of titles) add('title', title, page)
      await yieldToEventLoop()
    }
    after = rows[BATCH_ROWS - 1]?.documentId
  } while (after)

  return {
    bySlug: (slug) => find('path', slug) ?? find('slug', slug) ?? [],
    byTitle: (title) => find('title', title) ?? [],
  }
}
