import { fragment, sql } from '@/lib/platform/db/sql'
import { isStorable } from '@/lib/platform/schemas'
import { nothingPublished, requireCollection, unionOfPages, type HostedSite } from './hosted-site'
import { readPageRefAt, type PageRef } from './page-refs'
import { readPage, type PublicPage } from './read-pages'
import { filterByReadHook, visiblePageRefs } from './visible-pages'

export interface PageAddress {
  collection: string
  path: string
  locale?: string
}

/** The visible page at a path, whatever its locales unless it `mustHave` one. */
export async function findPageRef(
  site: HostedSite,
  { collection, path }: PageAddress,
  mustHave?: string,
): Promise<PageRef | undefined> {
  const collectionId = requireCollection(site, collection).id
  if (!isStorable(path)) return undefined
  const ref = await readPageRefAt(site, { collectionId, path: path.normalize('NFC'), locale: mustHave?.toLowerCase() })
  return ref ? (await filterByReadHook(site, [ref]))[0] : undefined
}

/** The page at a path, in exactly the locale asked for. */
export async function getPage(site: HostedSite, address: PageAddress): Promise<PublicPage> {
  const ref = await findPageRef(site, address, address.locale)
  if (!ref) throw nothingPublished()
  return readPage(site, ref, address.locale)
}

/** The live page that last left a path. A path that was only ever drafted or scheduled leads nowhere. */
export async function findMovedPage(site: HostedSite, address: PageAddress): Promise<PublicPage | undefined> {
  const collectionId = requireCollection(site, address.collection).id
  if (!isStorable(address.path)) return undefined
  const path = address.path.normalize('NFC')
  // The subquery is sorted too, or a planner with no statistics scans every version in parallel.
  const where = fragment(
    (p) => sql`${p}.path = (
      SELECT moved.path
      FROM (SELECT * FROM versions WHERE path = ${path} AND went_live_at IS NOT NULL ORDER BY went_live_at DESC) v,
        LATERAL (SELECT collection_id, path FROM ${unionOfPages(site)} moved WHERE document_id = v.document_id LIMIT 1) moved
      WHERE moved.collection_id = ${collectionId}::uuid AND moved.path <> v.path
      ORDER BY v.went_live_at DESC LIMIT 1)`,
  )
  const [ref] = (await visiblePageRefs(site, { collectionId, where })).refs
  return ref && readPage(site, ref, address.locale)
}
