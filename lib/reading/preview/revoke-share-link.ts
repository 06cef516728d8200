import { z } from 'zod'
import { findDocument } from '@/lib/content/documents/document-state'
import { operation } from '@/lib/identity/access/operation'
import { recordEvent } from '@/lib/identity/audit/record'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isUuid } from '@/lib/platform/schemas'
import { requireMayHandleLinks } from './list-share-links'
import { shareLinkView, shareLinkViewSchema, WITH_VERSION, type ShareLinkView } from './share-link-view'

export const revokeShareLinkSchema = z.strictObject({ documentId: idSchema, linkId: idSchema })

/** Revokes a share link from its next request on. The document is not locked, so this never waits for a cohort. */
export const revokeShareLink = operation({
  input: revokeShareLinkSchema,
  output: shareLinkViewSchema,
  http: { method: 'DELETE', path: '/documents/{documentId}/share-links/{linkId}', summary: 'Revoke a share link' },
  desk: 'action',
  run(ctx, { documentId, linkId }): Promise<ShareLinkView> {
    return ctx.db.transaction(async (tx) => {
      const document = await findDocument(tx, ctx, documentId)
      requireMayHandleLinks(ctx, document)
      const where = { id: linkId, version: { documentId: document.id } }
      const link = isUuid(linkId) && (await tx.shareLink.findFirst({ where, include: WITH_VERSION }))
      if (!link || (await tx.shareLink.deleteMany({ where })).count === 0) {
        throw new Refusal('NOT_FOUND', 'This document has no such share link. It may have been revoked already.')
      }
      const { versionId, version, label } = link
      await recordEvent(tx, ctx, {
        action: 'share_link.revoked',
        collectionIds: [document.collection.id],
        document: { id: document.id, title: version.title },
        details: { linkId, versionId, number: version.number, label },
      })
      return shareLinkView(link, false)
    })
  },
})
