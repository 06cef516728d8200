import { z } from 'zod'
import { documentIdSchema } from '@/lib/content/documents/read-document'
import { pageSchema } from '@/lib/platform/paging'
import {
  createShareLink,
  createShareLinkSchema,
  linkPlanSchema,
  newShareLinkSchema,
  previewShareLink,
} from '@/lib/reading/preview/create-share-link'
import { getOutlook, outlookSchema } from '@/lib/reading/preview/get-outlook'
import { listShareLinks } from '@/lib/reading/preview/list-share-links'
import {
  getPreviewPage,
  getPreviewPageSchema,
  listPreviewPages,
  listPreviewPagesSchema,
} from '@/lib/reading/preview/preview-pages'
import { revokeShareLink, revokeShareLinkSchema } from '@/lib/reading/preview/revoke-share-link'
import { shareLinkViewSchema } from '@/lib/reading/preview/share-link-view'
import { teaserSchema } from '@/lib/reading/site/read-pages'
import { bodyPart } from './body-part'
import { confirmField, tool, toolPaging, type Tool } from './tool'

export const PREVIEW_TOOLS: Tool[] = [
  tool({
    name: 'preview_site',
    description:
      'Lists the pages that will be live at a time or once a release is out, newest first, with what changes in that slot, the slots either ' +
      'side, and how many schedules are missing because they are suspended or unapproved.',
    effect: 'reads',
    input: listPreviewPagesSchema.extend(toolPaging),
    output: z.object({ ...outlookSchema.shape, pages: pageSchema(teaserSchema) }),
    run: async (ctx, input) => ({ ...(await getOutlook(ctx, input)), pages: await listPreviewPages(ctx, input) }),
  }),
  tool({
    name: 'preview_page',
    description:
      'Gives the page that readers will get at a path at a time, or once a release is out. A long body comes in parts: pass nextOffset as offset.',
    effect: 'reads',
    input: getPreviewPageSchema.extend({ offset: z.int().min(0).default(0) }),
    output: teaserSchema.extend({ body: z.string(), nextOffset: z.int().nullable() }),
    async run(ctx, { offset, ...address }) {
      const page = await getPreviewPage(ctx, address)
      return { ...page, ...bodyPart(page.body, offset) }
    },
  }),
  tool({
    name: 'share_page',
    description:
      'Makes an expiring link by which anyone can read one version, published or not, without signing in. Give the ' +
      'link to the user alone.',
    effect: 'publishes',
    input: createShareLinkSchema.extend({ confirm: confirmField }),
    output: linkPlanSchema.extend({ link: newShareLinkSchema.nullable().describe('Null for a preview') }),
    run: async (ctx, { confirm, ...input }) => ({
      ...(await previewShareLink(ctx, input)),
      link: confirm ? await createShareLink(ctx, input) : null,
    }),
  }),
  tool({
    name: 'list_share_links',
    description: "Lists a page's unexpired share links, without their addresses.",
    effect: 'reads',
    input: documentIdSchema,
    output: z.object({ items: z.array(shareLinkViewSchema) }),
    run: async (ctx, input) => ({ items: await listShareLinks(ctx, input) }),
  }),
  tool({
    name: 'revoke_share_link',
    description: 'Ends a share link at once and for good.',
    effect: 'publishes',
    input: revokeShareLinkSchema,
    output: shareLinkViewSchema,
    run: revokeShareLink,
  }),
]
