import type { z } from 'zod'
import { cutPage, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { hasLocale, localeQuerySchema } from './locales'
import { positionOf, type Entry } from './read-entries'
import { readPages, type PublicPage } from './read-pages'
import { requireCollection, type HostedSite } from './site'
import { visibleEntries } from './visible-entries'

export const listPagesSchema = pagingSchema.extend(localeQuerySchema.shape)

/** Goes up when a version comes to be rendered differently, so that no cache keeps a list as it was. 1 had comments. */
const RENDERING = 2

export interface PageList {
  /** Read as they are consumed, since together they may be 500 MB of Markdown. */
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
  const { items: rows, total, nextCursor } = await listEntries(site, collection, { locale, ...paging })
  return {
    items: readPages(site, rows, locale),
    total,
    nextCursor,
    fingerprint: JSON.stringify([RENDERING, rows, total, nextCursor, locale, site.workspace.locales]),
  }
}

/** One page of the entries that a reader may see, newest first, and how many there are. Without a collection, of all. */
export async function listEntries(
  site: HostedSite,
  collection: string | undefined,
  { locale, ...paging }: z.output<typeof listPagesSchema>,
): Promise<Page<Entry>> {
  const collectionId = collection === undefined ? undefined : requireCollection(site, collection).id
  const window = windowOf(paging)
  const selection = { collectionId, where: locale ? hasLocale(locale) : undefined, ...window, counted: true }
  const { entries, total } = await visibleEntries(site, selection)
  const { rows, nextCursor } = cutPage(entries, window, positionOf)
  return { items: rows, total, nextCursor }
}
