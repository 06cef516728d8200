import { documentIdSchema } from '@/lib/content/documents/get-document'
import { pageSchema, pagingSchema } from '@/lib/platform/paging'
import { createShareLink, createShareLinkSchema, newShareLinkSchema } from '@/lib/reading/preview/create-share-link'
import { getOutlook, outlookSchema } from '@/lib/reading/preview/get-outlook'
import { listShareLinks } from '@/lib/reading/preview/list-share-links'
import {
  getPreviewPage,
  getPreviewPageSchema,
  listPreviewPages,
  listPreviewPagesSchema,
  pageSummarySchema,
} from '@/lib/reading/preview/preview-pages'
import { previewTimeSchema } from '@/lib/reading/preview/preview-time'
import { revokeShareLink, revokeShareLinkSchema } from '@/lib/reading/preview/revoke-share-link'
import { shareLinkViewSchema } from '@/lib/reading/preview/share-link-view'
import { publicPageSchema } from '@/lib/reading/site/read-pages'
import { workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const PREVIEW_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'getOutlook',
    method: 'GET',
    path: '/preview',
    summary: 'Get what changes at an instant, and the slots either side of it',
    schema: previewTimeSchema,
    answer: outlookSchema,
    operation: getOutlook,
  }),
  workspaceEndpoint({
    name: 'listPreviewPages',
    method: 'GET',
    path: '/preview/pages',
    summary: 'List the pages that will be live at an instant, newest first',
    schema: listPreviewPagesSchema,
    answer: pageSchema(pageSummarySchema),
    operation: listPreviewPages,
  }),
  workspaceEndpoint({
    name: 'getPreviewPage',
    method: 'GET',
    path: '/preview/page',
    summary: 'Get a page as it will be at an instant',
    schema: getPreviewPageSchema,
    answer: publicPageSchema,
    operation: getPreviewPage,
  }),
  workspaceEndpoint({
    name: 'listShareLinks',
    method: 'GET',
    path: '/documents/{documentId}/share-links',
    summary: "List a document's unexpired share links, newest first",
    schema: documentIdSchema.extend(pagingSchema.shape),
    answer: pageSchema(shareLinkViewSchema),
    operation: async (ctx, input) => pageOf(await listShareLinks(ctx, input), input),
  }),
  workspaceEndpoint({
    name: 'createShareLink',
    method: 'POST',
    path: '/documents/{documentId}/share-links',
    summary: 'Share one version by a link that needs no sign-in',
    status: 201,
    schema: createShareLinkSchema,
    answer: newShareLinkSchema,
    operation: createShareLink,
  }),
  workspaceEndpoint({
    name: 'revokeShareLink',
    method: 'DELETE',
    path: '/documents/{documentId}/share-links/{linkId}',
    summary: 'Revoke a share link',
    schema: revokeShareLinkSchema,
    answer: shareLinkViewSchema,
    operation: revokeShareLink,
  }),
]
