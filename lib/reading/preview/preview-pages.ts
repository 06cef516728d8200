import type { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { pagingSchema, type Page } from '@/lib/platform/paging'
import { slugSchema, textSchema } from '@/lib/platform/schemas'
import { getPage } from '@/lib/reading/site/find-page'
import { listEntries } from '@/lib/reading/site/list-pages'
import { localeQuerySchema } from '@/lib/reading/site/locales'
import { readTeasers, teaserSchema, type PublicPage, type Teaser } from '@/lib/reading/site/read-pages'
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
  const page = await listEntries(preview, collection, { locale, limit, cursor })
  return { ...page, items: await readTeasers(preview, page.items, locale) }
}

/** A page exactly as the content API will give it at an instant. */
export async function getPreviewPage(
  ctx: Context,
  { collection, path, locale, ...time }: z.output<typeof getPreviewPageSchema>,
): Promise<PublicPage> {
  return getPage(await openPreview(ctx, time), { collection, path, locale })
}
