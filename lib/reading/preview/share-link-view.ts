import { z } from 'zod'
import { actorView, actorViewSchema, type Actor } from '@/lib/identity/access/actor'
import type { Collection } from '@/lib/identity/access/context'
import { readAuthority } from '@/lib/identity/team/authority'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import { whyNotShare } from './may-share'

export const shareLinkViewSchema = z
  .object({
    id: z.string(),
    documentId: z.string(),
    versionId: z.string(),
    versionNumber: z.int(),
    label: z.string().nullable(),
    createdBy: actorViewSchema,
    createdAt: isoSchema,
    expiresAt: isoSchema,
    working: z.boolean().describe('False once it is revoked, and while its maker could not make it again'),
  })
  .meta({ id: 'ShareLink' })

export type ShareLinkView = z.output<typeof shareLinkViewSchema>

export const WITH_VERSION = { version: { select: { documentId: true, number: true, title: true } } } as const

export type ShareLink = Prisma.ShareLinkGetPayload<{ include: typeof WITH_VERSION }>

export function shareLinkView(link: ShareLink, working: boolean): ShareLinkView {
  const { id, versionId, version, label } = link
  return {
    id,
    documentId: version.documentId,
    versionId,
    versionNumber: version.number,
    label,
    createdBy: actorView(link.createdBy as Actor),
    createdAt: link.createdAt.toISOString(),
    expiresAt: link.expiresAt.toISOString(),
    working,
  }
}

/** Whether a link's maker could still make it. It is read afresh, so that a demotion holds from the link's next visit. */
export async function makerMayShare(
  db: Queryable,
  { createdBy, workspaceId }: Pick<ShareLink, 'createdBy' | 'workspaceId'>,
  collection: Omit<Collection, 'id'>,
): Promise<boolean> {
  return whyNotShare(await readAuthority(db, createdBy as Actor, workspaceId), collection) === null
}

/** The filter for a document's links that have not expired. */
export async function unexpiredLinks(db: Queryable, documentId: string): Promise<Prisma.ShareLinkWhereInput> {
  return { version: { documentId }, expiresAt: { gt: await databaseNow(db) } }
}
