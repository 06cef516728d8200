import type { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { cutPage, pagingSchema, windowOf, type Page } from '@/lib/core/paging'
import { slugSchema, textSchema } from '@/lib/core/schemas'
import { getPage } from '@/lib/delivery/find-page'
import { hasLocale, localeQuerySchema } from '@/lib/delivery/locales'
import { positionOf } from '@/lib/delivery/read-entries'
import { readTeasers, teaserSchema, type PublicPage, type Teaser } from '@/lib/delivery/read-pages'
import { requireCollection } from '@/lib/delivery/site'
import { visibleEntries } from '@/lib/delivery/visible-entries'
import { openPreview } from './open-preview'
import { previewTimeSchema } from './preview-time'

export const listPreviewPagesSchema = previewTimeSchema.extend({
  ...pagingSchema.shape,
  ...localeQuerySchema.shape,
  collection: slugSchema.optional(),
})

export const pageSummarySchema = teaserSchema.meta({ id: 'PageSummary' })

export const getPreviewPageSchema = previewTimeSchema.extend({
  ...localeQuerySchema.shape,
  collection: slugSchema,
  path: textSchema.min(1),
})

/** The pages that the content API will list at an instant, newest first and without their text. */
export async function listPreviewPages(
  ctx: Context,
  { collection, locale, limit, cursor, ...time }: z.output<typeof listPreviewPagesSchema>,
): Promise<Page<Teaser>> {
  const preview = await openPreview(ctx, time)
  const collectionId = collection === undefined ? undefined : requireCollection(preview, collection).id
  const window = windowOf({ limit, cursor })
  const selection = { collectionId, where: locale ? hasLocale(locale) : undefined, ...window, counted: true }
  const { entries, total } = await visibleEntries(preview, selection)
  const { rows, nextCursor } = cutPage(entries, window, positionOf)
  return { items: await readTeasers(preview, rows, locale), total, nextCursor }
}

/** A page exactly as the content API will give it at an instant. */
export async function getPreviewPage(
  ctx: Context,
  { collection, path, locale, ...time }: z.output<typeof getPreviewPageSchema>,
): Promise<PublicPage> {
  return getPage(await openPreview(ctx, time), { collection, path, locale })
}
