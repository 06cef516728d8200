import type { Queryable } from '@/lib/platform/db/sql'

export interface Revoked {
  tokens: number
  /** Invitations and reset links. */
  links: number
  ciTrusts: number
}

/**
 * Ends all that a person has made on their own authority in one workspace, or in all but some. Left alone, it would come
 * back to life if they were later invited or promoted. A cascade from the membership is not enough: a site administrator
 * needs none to make any of it.
 */
export async function revokeCredentials(
  tx: Queryable,
  userId: string,
  workspaceId: string | { notIn: string[] },
): Promise<Revoked> {
  // Links and trusts go before the tokens, which would take theirs along uncounted.
  const links = await tx.oneTimeLink.deleteMany({ where: { workspaceId, createdById: userId } })
  const trusts = await tx.ciTrust.deleteMany({ where: { workspaceId, ownerId: userId } })
  const tokens = await tx.apiToken.deleteMany({ where: { workspaceId, ownerId: userId } })
  await tx.shareLink.deleteMany({ where: { workspaceId, makerId: userId } })
  await tx.calendarFeed.deleteMany({ where: { workspaceId, userId } })
  return { tokens: tokens.count, links: links.count, ciTrusts: trusts.count }
}
