import { z } from 'zod'
import { findDocument } from '@/lib/content/documents/document-state'
import { documentIdSchema, type DocumentId } from '@/lib/content/documents/read-document'
import { operation } from '@/lib/identity/access/operation'
import type { Queryable } from '@/lib/platform/db/sql'
import { findRelease, releaseIdSchema } from '@/lib/publishing/releases/find-release'
import {
  readMaker,
  shareLinkView,
  shareLinkViewSchema,
  unexpiredLinks,
  WITH_SUBJECT,
  type ShareLinkView,
} from './share-link-view'
import { documentSubject, releaseSubject, type ShareSubject } from './share-subject'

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
    return readLinks(client, documentSubject(ctx, await findDocument(client, ctx, documentId)))
  },
})

export const listReleaseShareLinks = operation({
  input: releaseIdSchema,
  output: z.array(shareLinkViewSchema),
  http: {
    method: 'GET',
    path: '/releases/{releaseId}/share-links',
    summary: "List a release's unexpired share links, newest first",
  },
  desk: 'query',
  async run(ctx, { releaseId }): Promise<ShareLinkView[]> {
    const { client } = ctx.db
    return readLinks(client, releaseSubject(ctx, await findRelease(client, ctx, releaseId)))
  },
})

async function readLinks(db: Queryable, subject: ShareSubject): Promise<ShareLinkView[]> {
  const links = await db.shareLink.findMany({
    where: await unexpiredLinks(db, subject),
    include: WITH_SUBJECT,
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
  })

  const byMaker = new Map<string, boolean>()
  const views: ShareLinkView[] = []
  for (const link of links) {
    const maker = link.tokenId ?? link.makerId
    const working = byMaker.get(maker) ?? subject.worksFor(await readMaker(db, link))
    byMaker.set(maker, working)
    views.push(shareLinkView(link, working))
  }
  return views
}
