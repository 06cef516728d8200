import { operation } from '@/lib/identity/access/operation'
import { pageSchema, pagingSchema, type Page } from '@/lib/platform/paging'
import { slugSchema, textSchema } from '@/lib/platform/schemas'
import { getPage } from '@/lib/reading/site/find-page'
import { listPageRefs } from '@/lib/reading/site/list-pages'
import { localeQuerySchema } from '@/lib/reading/site/locales'
import {
  publicPageSchema,
  readTeasers,
  teaserSchema,
  type PublicPage,
  type Teaser,
} from '@/lib/reading/site/read-pages'
import { openPreview } from './open-preview'
import { previewTargetSchema } from './preview-time'

export const listPreviewPagesSchema = previewTargetSchema.extend({
  ...pagingSchema.shape,
  ...localeQuerySchema.shape,
  collection: slugSchema.optional(),
})

export const getPreviewPageSchema = previewTargetSchema.extend({
  ...localeQuerySchema.shape,
  collection: slugSchema,
  path: textSchema.min(1),
})

export const listPreviewPages = operation({
  input: listPreviewPagesSchema,
  output: pageSchema(teaserSchema.meta({ id: 'PageSummary' })),
  http: {
    method: 'GET',
    path: '/preview/pages',
    summary: 'List the pages that will be live at an instant or once a release is out, newest first',
  },
  async run(ctx, { collection, locale, limit, cursor, ...target }): Promise<Page<Teaser>> {
    const preview = await openPreview(ctx, target)
    const page = await listPageRefs(preview, collection, { locale, limit, cursor })
    return { ...page, items: await readTeasers(preview, page.items, locale) }
  },
})

export const getPreviewPage = operation({
  input: getPreviewPageSchema,
  output: publicPageSchema,
  http: {
    method: 'GET',
    path: '/preview/page',
    summary: 'Get a page as it will be at an instant, or once a release is out',
    description: 'It answers as the content API will, or 404.',
  },
  async run(ctx, { collection, path, locale, ...target }): Promise<PublicPage> {
    return getPage(await openPreview(ctx, target), { collection, path, locale })
  },
})
