import { z } from 'zod'
import { actorView, actorViewSchema, type Actor } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { recordEvent } from '@/lib/identity/audit/record'
import { readAuthority, type Authority } from '@/lib/identity/team/authority'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import type { ShareSubject } from './share-subject'

export const shareLinkViewSchema = z
  .object({
    id: z.string(),
    documentId: z.string().nullable().describe('Null for a link to a release, as are versionId and versionNumber'),
    versionId: z.string().nullable(),
    versionNumber: z.int().nullable(),
    releaseId: z.string().nullable().describe('Null for a link to a version'),
    label: z.string().nullable(),
    createdBy: actorViewSchema,
    createdAt: isoSchema,
    expiresAt: isoSchema,
    working: z.boolean().describe('False once it is revoked, and while its maker could share none of it'),
  })
  .meta({ id: 'ShareLink' })

export type ShareLinkView = z.output<typeof shareLinkViewSchema>

export const WITH_SUBJECT = {
  version: { select: { documentId: true, number: true, title: true } },
  release: { select: { name: true } },
} as const

export type ShareLink = Prisma.ShareLinkGetPayload<{ include: typeof WITH_SUBJECT }>

export function shareLinkView(link: ShareLink, working: boolean): ShareLinkView {
  const { id, versionId, version, releaseId, label } = link
  return {
    id,
    documentId: version?.documentId ?? null,
    versionId,
    versionNumber: version?.number ?? null,
    releaseId,
    label,
    createdBy: actorView(link.createdBy as Actor),
    createdAt: link.createdAt.toISOString(),
    expiresAt: link.expiresAt.toISOString(),
    working,
  }
}

/** What a link's maker may do. It is read afresh, so that a demotion holds from the link's next visit. */
export function readMaker(db: Queryable, link: Pick<ShareLink, 'createdBy' | 'workspaceId'>): Promise<Authority> {
  return readAuthority(db, link.createdBy as Actor, link.workspaceId)
}

/** The filter for a subject's links that have not expired. */
export async function unexpiredLinks(db: Queryable, { links }: ShareSubject): Promise<Prisma.ShareLinkWhereInput> {
  return { ...links, expiresAt: { gt: await databaseNow(db) } }
}

export function recordLinkEvent(
  tx: Queryable,
  ctx: Context,
  action: 'share_link.created' | 'share_link.revoked',
  { collectionIds }: ShareSubject,
  { id, versionId, version, releaseId, release, label, expiresAt }: ShareLink,
): Promise<void> {
  const shared = version ? { versionId, number: version.number } : { releaseId, name: release?.name }
  return recordEvent(tx, ctx, {
    action,
    collectionIds,
    document: version ? { id: version.documentId, title: version.title } : undefined,
    details: { linkId: id, ...shared, label, ...(action === 'share_link.created' && { expiresAt }) },
  })
}
