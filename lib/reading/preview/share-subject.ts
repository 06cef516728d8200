import type { DocumentState } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { forbidIf } from '@/lib/identity/access/permissions'
import type { Prisma } from '@/lib/platform/db/sql'
import type { ReleaseFacts } from '@/lib/publishing/releases/find-release'
import { mayHandleLinks, mayHandleReleaseLinks, maySharePart, whyNotShare } from './may-share'

/** A document or a release, as that which has share links. */
export interface ShareSubject {
  noun: 'document' | 'release'
  collectionIds: string[]
  /** Picks its links. */
  links: Prisma.ShareLinkWhereInput
  /** Whether a link works whose maker has these abilities. */
  worksFor: (maker: Pick<Context, 'abilities'>) => boolean
}

/** Refuses an actor who may not see or revoke the document's links. */
export function documentSubject(ctx: Context, { id, collection }: DocumentState): ShareSubject {
  if (!mayHandleLinks(ctx, collection))
    forbidIf(`You may not see or revoke share links in ${collection.name}. Ask an admin for access.`)
  return {
    noun: 'document',
    collectionIds: [collection.id],
    links: { version: { documentId: id } },
    worksFor: (maker) => whyNotShare(maker, collection) === null,
  }
}

/** Refuses an actor who may not see or revoke the release's links. */
export function releaseSubject(ctx: Context, { id, collectionIds }: ReleaseFacts): ShareSubject {
  if (!mayHandleReleaseLinks(ctx, ctx.collections, collectionIds))
    forbidIf('Only someone who may read and publish its pages can see or revoke the links to a release.')
  return {
    noun: 'release',
    collectionIds,
    links: { releaseId: id },
    worksFor: (maker) => maySharePart(maker, ctx.collections, collectionIds),
  }
}
