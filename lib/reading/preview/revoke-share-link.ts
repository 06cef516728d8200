import { z } from 'zod'
import { findDocument } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isUuid } from '@/lib/platform/schemas'
import { findRelease, releaseIdSchema } from '@/lib/publishing/releases/find-release'
import {
  recordLinkEvent,
  shareLinkView,
  shareLinkViewSchema,
  WITH_SUBJECT,
  type ShareLinkView,
} from './share-link-view'
import { documentSubject, releaseSubject, type ShareSubject } from './share-subject'

export const revokeShareLinkSchema = z.strictObject({ documentId: idSchema, linkId: idSchema })

export const revokeShareLink = operation({
  input: revokeShareLinkSchema,
  output: shareLinkViewSchema,
  http: { method: 'DELETE', path: '/documents/{documentId}/share-links/{linkId}', summary: 'Revoke a share link' },
  desk: 'action',
  run: (ctx, { documentId, linkId }): Promise<ShareLinkView> =>
    ctx.db.transaction(async (tx) =>
      revoke(tx, ctx, documentSubject(ctx, await findDocument(tx, ctx, documentId)), linkId),
    ),
})

export const revokeReleaseShareLink = operation({
  input: releaseIdSchema.extend({ linkId: idSchema }),
  output: shareLinkViewSchema,
  http: { method: 'DELETE', path: '/releases/{releaseId}/share-links/{linkId}', summary: 'Revoke a link to a release' },
  desk: 'action',
  run: (ctx, { releaseId, linkId }): Promise<ShareLinkView> =>
    ctx.db.transaction(async (tx) =>
      revoke(tx, ctx, releaseSubject(ctx, await findRelease(tx, ctx, releaseId)), linkId),
    ),
})

/** Revokes a share link from its next request on. Its subject is not locked, so this never waits for a cohort. */
async function revoke(tx: Queryable, ctx: Context, subject: ShareSubject, linkId: string): Promise<ShareLinkView> {
  const where = { ...subject.links, id: linkId }
  const link = isUuid(linkId) && (await tx.shareLink.findFirst({ where, include: WITH_SUBJECT }))
  if (!link || (await tx.shareLink.deleteMany({ where })).count === 0) {
    throw new Refusal('NOT_FOUND', `This ${subject.noun} has no such share link. It may have been revoked already.`)
  }
  await recordLinkEvent(tx, ctx, 'share_link.revoked', subject, link)
  return shareLinkView(link, false)
}
