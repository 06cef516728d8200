import type { Collection } from '@/lib/identity/access/context'
import { sql, uuids } from '@/lib/platform/db/sql'
import { cutPage, windowOf } from '@/lib/platform/paging'
import { nothingPublished, queryPages, requireCollection, unionOfPages, type HostedSite } from './hosted-site'
import { positionOf, type PageRef } from './page-refs'
import { visiblePageRefs } from './visible-pages'

const PAGE_SIZE = 20

interface IndexAddress {
  /** If unset, the index covers every collection. */
  collection?: string
  locale?: string
  cursor?: string
}

export interface SiteIndex {
  collection: Collection | undefined
  /** One of the workspace's locales. A page that lacks it is listed in its own default. */
  locale: string
  cursor: string | undefined
  refs: PageRef[]
  nextCursor: string | null
  /** Only the collections with a visible page, since even a collection's name can give unreleased work away. */
  collections: Collection[]
}

/** An index of the newest pages. It counts nothing, so its cost does not grow with the site. */
export async function getIndex(site: HostedSite, address: IndexAddress): Promise<SiteIndex> {
  const { cursor } = address
  const collection = address.collection === undefined ? undefined : requireCollection(site, address.collection)
  const locale = siteLocale(site, address.locale)
  const window = windowOf({ limit: PAGE_SIZE, cursor })
  const [{ refs }, collections] = await Promise.all([
    visiblePageRefs(site, { collectionId: collection?.id, ...window }),
    collectionsWithPages(site),
  ])
  if (collection && !collections.includes(collection)) throw nothingPublished()
  const { rows, nextCursor } = cutPage(refs, window, positionOf)
  return { collection, locale, cursor, refs: rows, nextCursor, collections }
}

/** The workspace's locale that was asked for, or else its default. */
export function siteLocale({ workspace: { locales } }: HostedSite, asked: string | undefined): string {
  return locales.find((locale) => locale.toLowerCase() === asked?.toLowerCase()) ?? locales[0] ?? 'en'
}

async function collectionsWithPages(site: HostedSite): Promise<Collection[]> {
  // The order makes the planner use the index. A scan for any one row may pass over all other collections' pages first.
  const newest = unionOfPages(
    site,
    (part) => sql`SELECT FROM ${part} p WHERE p.collection_id = c.id ORDER BY p.published_at DESC LIMIT 1`,
  )
  const { filled } = await queryPages<{ filled: string[] }>(
    site,
    sql`SELECT coalesce(json_agg(c.id), '[]') AS filled FROM unnest(${uuids(site.collections.map(({ id }) => id))}) AS c (id),
      LATERAL (SELECT FROM ${newest} found LIMIT 1) any_page`,
  )
  const candidates = site.collections.filter(({ id }) => filled.includes(id))
  if (!site.readHook) return candidates

  const shown: Collection[] = []
  for (const collection of candidates) {
    const { refs } = await visiblePageRefs(site, { collectionId: collection.id, take: 1 })
    if (refs.length > 0) shown.push(collection)
  }
  return shown
}
