import { uuids } from '@/lib/platform/db/sql'
import { isUuid } from '@/lib/platform/schemas'
import type { Linked } from '@/lib/reading/site/links'
import { overPages } from '@/lib/reading/site/site'
import type { Preview } from './open-preview'

/** Where a document's page is in a preview. If it has none then, where it was or is meant to be. */
export async function locateDocument({ db, pages, collections }: Preview, id: string): Promise<Linked | undefined> {
  if (!isUuid(id)) return undefined
  const [place] = await db.client.$queryRaw<Linked[]>`
    SELECT (SELECT path FROM collections WHERE id = d.collection_id) AS collection, coalesce(
      (SELECT path FROM ${overPages({ pages })} p WHERE document_id = ${id}::uuid),
      (SELECT path FROM live_pages WHERE document_id = d.id),
      (SELECT path FROM versions WHERE id = d.current_version_id)) AS path
    FROM documents d WHERE d.id = ${id}::uuid AND d.collection_id = ANY(${uuids(collections.map((each) => each.id))})`
  return place
}
