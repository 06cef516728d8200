import { fragment, sql, type Sql } from '@/lib/platform/db/sql'
import { isStorable } from '@/lib/platform/schemas'
import { nothingPublished, requireCollection, unionOfPages, type HostedSite } from './hosted-site'
import { readPages, type PublicPage } from './read-pages'
import { visiblePageRefs } from './visible-pages'

export interface PageAddress {
  collection: string
  path: string
  locale?: string
}

/** The page at a path, in the locale asked for if it has it, and otherwise in its default. */
export function findPage(site: HostedSite, address: PageAddress): Promise<PublicPage | undefined> {
  return findFirst(site, address, (path) => sql`${path}`)
}

/** The page at a path, in exactly the locale asked for. */
export async function getPage(site: HostedSite, address: PageAddress): Promise<PublicPage> {
  const page = await findPage(site, address)
  if (!page || (address.locale && address.locale.toLowerCase() !== page.locale.toLowerCase())) throw nothingPublished()
  return page
}

/** The live page that last left a path. A path that was only ever drafted or scheduled leads nowhere. */
export function findMovedPage(site: HostedSite, address: PageAddress): Promise<PublicPage | undefined> {
  const { id } = requireCollection(site, address.collection)
  // The subquery is sorted too, or a planner with no statistics scans every version in parallel.
  return findFirst(
    site,
    address,
    (path) => sql`(
      SELECT moved.path
      FROM (SELECT * FROM versions WHERE path = ${path} AND went_live_at IS NOT NULL ORDER BY went_live_at DESC) v,
        LATERAL (SELECT collection_id, path FROM ${unionOfPages(site)} moved WHERE document_id = v.document_id LIMIT 1) moved
      WHERE moved.collection_id = ${id}::uuid AND moved.path <> v.path
      ORDER BY v.went_live_at DESC LIMIT 1)`,
  )
}

/** `livePathFor` gives the SQL of the path that the page has now, from the one that was asked for. */
async function findFirst(
  site: HostedSite,
  { collection, path, locale }: PageAddress,
  livePathFor: (path: string) => Sql,
): Promise<PublicPage | undefined> {
  const collectionId = requireCollection(site, collection).id
  if (!isStorable(path)) return undefined
  const where = fragment((p) => sql`${p}.path = ${livePathFor(path.normalize('NFC'))}`)
  const { refs } = await visiblePageRefs(site, { collectionId, where })
  for await (const page of readPages(site, refs, locale)) return page
  return undefined
}
