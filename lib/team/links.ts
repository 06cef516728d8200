import type { Actor } from '@/lib/access/actor'
import { hashSecret, newSecret } from '@/lib/accounts/secrets'
import type { Settings } from '@/lib/config/settings'
import { LIMITS } from '@/lib/core/limits'
import { databaseNow } from '@/lib/db/clock'
import type { Prisma, Queryable } from '@/lib/db/sql'
import { authorityOf, PERSON_FIELDS, type Authority } from './authority'

const KINDS = {
  invitation: { page: 'join', hours: LIMITS.invitationDays * 24 },
  reset: { page: 'reset-password', hours: LIMITS.resetLinkHours },
}

type Purpose = keyof typeof KINDS

export const WITH_MAKER = {
  createdBy: { select: PERSON_FIELDS },
  token: { select: { workspaceId: true, abilities: true } },
  workspace: { select: { id: true, slug: true, name: true } },
  role: true,
} as const

export type Link = Prisma.OneTimeLinkGetPayload<{ include: typeof WITH_MAKER }>

/** The one sight of a link's secret. The database keeps its hash. */
export interface IssuedLink {
  id: string
  url: string
  expiresAt: string
}

export async function issueLink(
  tx: Queryable,
  { url }: Settings,
  maker: Actor,
  link: { purpose: Purpose; workspaceId: string | null; email?: string; roleId?: string; userId?: string },
): Promise<IssuedLink> {
  const { page, hours } = KINDS[link.purpose]
  const secret = newSecret()
  const expiresAt = new Date((await databaseNow(tx)).getTime() + hours * 3_600_000)
  const tokenId = maker.type === 'token' ? maker.id : null
  const { id } = await tx.oneTimeLink.create({
    data: { ...link, secretHash: hashSecret(secret), expiresAt, createdById: maker.userId, tokenId },
  })
  return { id, url: `${url}/${page}?token=${secret}`, expiresAt: expiresAt.toISOString() }
}

export async function findUnexpiredLink(db: Queryable, purpose: Purpose, secret: string): Promise<Link | null> {
  const where = { purpose, secretHash: hashSecret(secret), expiresAt: { gt: await databaseNow(db) } }
  return db.oneTimeLink.findFirst({ where, include: WITH_MAKER })
}

/** What a link's maker holds now. A link is good only while they could make it again. */
export function makerOf({ createdBy, token, workspaceId }: Link): Authority {
  return authorityOf(createdBy, token, workspaceId)
}
