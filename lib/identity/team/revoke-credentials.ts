import { z } from 'zod'
import type { Queryable } from '@/lib/platform/db/sql'

/** How many credentials were deleted. `links` are invitations and reset links. */
export const revokedSchema = z.object({ tokens: z.int(), links: z.int(), ciTrusts: z.int() })

export type Revoked = z.output<typeof revokedSchema>

/**
 * Deletes a person's tokens, CI trusts, links and feeds in one workspace, or in all but some. Otherwise they would work
 * again if the person were later invited or promoted. A cascade from the membership is not enough, because a site
 * administrator can make them without one.
 */
export async function revokeCredentials(
  tx: Queryable,
  userId: string,
  workspaceId: string | { notIn: string[] },
): Promise<Revoked> {
  // Links and trusts are deleted first, because the tokens' cascade would delete some of them uncounted.
  const links = await tx.oneTimeLink.deleteMany({ where: { workspaceId, createdById: userId } })
  const trusts = await tx.ciTrust.deleteMany({ where: { workspaceId, ownerId: userId } })
  const tokens = await tx.apiToken.deleteMany({ where: { workspaceId, ownerId: userId } })
  await tx.shareLink.deleteMany({ where: { workspaceId, makerId: userId } })
  await tx.calendarFeed.deleteMany({ where: { workspaceId, userId } })
  return { tokens: tokens.count, links: links.count, ciTrusts: trusts.count }
}
