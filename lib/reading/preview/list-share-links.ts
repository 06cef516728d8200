import { z } from 'zod'
import { findDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { documentIdSchema, type DocumentId } from '@/lib/content/documents/read-document'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { Refusal } from '@/lib/platform/refusal'
import { mayHandleLinks } from './may-share'
import {
  makerMayShare,
  shareLinkView,
  shareLinkViewSchema,
  unexpiredLinks,
  WITH_VERSION,
  type ShareLinkView,
} from './share-link-view'

export const listShareLinks = operation({
  input: documentIdSchema,
  output: z.array(shareLinkViewSchema),
  http: {
    method: 'GET',
    path: '/documents/{documentId}/share-links',
    summary: "List a document's unexpired share links, newest first",
  },
  desk: 'query',
  async run(ctx, { documentId }: DocumentId): Promise<ShareLinkView[]> {
    const { client } = ctx.db
    const document = await findDocument(client, ctx, documentId)
    requireMayHandleLinks(ctx, document)
    const links = await client.shareLink.findMany({
      where: await unexpiredLinks(client, document.id),
      include: WITH_VERSION,
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    })

    const byMaker = new Map<string, boolean>()
    const views: ShareLinkView[] = []
    for (const link of links) {
      const maker = link.tokenId ?? link.makerId
      const working = byMaker.get(maker) ?? (await makerMayShare(client, link, document.collection))
      byMaker.set(maker, working)
      views.push(shareLinkView(link, working))
    }
    return views
  },
})

export function requireMayHandleLinks(ctx: Context, { collection }: DocumentState): void {
  if (mayHandleLinks(ctx, collection)) return
  throw new Refusal(
    'FORBIDDEN',
    `You may not see or revoke share links in ${collection.name}. Ask an admin for access.`,
  )
}
