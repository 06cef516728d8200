import type { z } from 'zod'
import { fragment, sql } from '@/lib/platform/db/sql'
import { cutPage, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { requireCollection, type HostedSite } from './hosted-site'
import { localeQuerySchema } from './locales'
import { positionOf, type PageRef } from './page-refs'
import { readPages, type PublicPage } from './read-pages'
import { visiblePageRefs } from './visible-pages'

export const listPagesSchema = pagingSchema.extend(localeQuerySchema.shape)

/** Part of a list's ETag. Raise it when rendering changes, so that no cache keeps a list in its old form. */
const RENDERING = 2

export interface PageList {
  /** The pages are read as they are consumed, since together they may be 500 MB of Markdown. */
  items: AsyncIterable<PublicPage>
  total: number
  nextCursor: string | null
  /** Differs whenever the list does, and is known before any text is read. */
  fingerprint: string
}

/** A collection's live pages, newest first. With a locale, only those that have it. */
export async function listPages(
  site: HostedSite,
  collection: string,
  { locale, ...paging }: z.output<typeof listPagesSchema>,
): Promise<PageList> {
  const { items: rows, total, nextCursor } = await listPageRefs(site, collection, { locale, ...paging })
  return {
    items: readPages(site, rows, locale),
    total,
    nextCursor,
    fingerprint: JSON.stringify([RENDERING, rows, total, nextCursor, locale, site.workspace.locales]),
  }
}

/**
 * One page of a list of visible pages, newest first, with the total. Without a collection, it lists the whole
 * workspace.
 */
export async function listPageRefs(
  site: HostedSite,
  collection: string | undefined,
  { locale, ...paging }: z.output<typeof listPagesSchema>,
): Promise<Page<PageRef>> {
  const collectionId = collection === undefined ? undefined : requireCollection(site, collection).id
  const window = windowOf(paging)
  const where = locale ? fragment((p) => sql`${locale.toLowerCase()} = ANY(${p}.locale_tags)`) : undefined
  const { refs, total } = await visiblePageRefs(site, { collectionId, where, ...window, counted: true })
  const { rows, nextCursor } = cutPage(refs, window, positionOf)
  return { items: rows, total, nextCursor }
}
