import type { z } from 'zod'
import { fragment, sql } from '@/lib/platform/db/sql'
import { cutPage, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { requireCollection, type HostedSite } from './hosted-site'
import { localeQuerySchema } from './locales'
import { positionOf, type PageRef } from './page-refs'
import { visiblePageRefs } from './visible-pages'

export const listPagesSchema = pagingSchema.extend(localeQuerySchema.shape)

/**
 * One page of a list of visible pages, newest first, with the total. Without a collection, it lists the whole
 * workspace. With a locale, it lists only the pages that have it.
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
