import { z } from 'zod'
import type { Actor } from '@/lib/identity/access/actor'
import { lockMakerToken } from '@/lib/identity/accounts/maker-token'
import { hashSecret, newSecret } from '@/lib/identity/accounts/secrets'
import type { Settings } from '@/lib/platform/config/settings'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { isoSchema } from '@/lib/platform/schemas'
import { HOUR_MS } from '@/lib/platform/time/wall-time'
import { authorityOf, PERSON_FIELDS, type Authority, type Person } from './authority'

const KINDS = {
  invitation: { page: 'join', hours: LIMITS.invitationDays * 24 },
  reset: { page: 'reset-password', hours: LIMITS.resetLinkHours },
}

type Purpose = keyof typeof KINDS

export type OneTimeLink = Prisma.OneTimeLinkGetPayload<{ include: { role: true } }> & {
  createdBy: Person | null
  /** The present authority of the link's maker. A link works only while its maker could make it again. */
  maker: Authority
}

/** A new link with its secret, which is shown only this once. The database keeps the hash. */
export const issuedLinkSchema = z
  .object({
    id: z.string(),
    url: z.string().describe('Given this once'),
    expiresAt: isoSchema,
  })
  .meta({ id: 'OneTimeLink' })

export type IssuedLink = z.output<typeof issuedLinkSchema>

export async function issueLink(
  tx: Queryable,
  { url }: Settings,
  maker: Actor,
  link: { purpose: Purpose; workspaceId: string | null; email?: string; roleId?: string; userId?: string },
): Promise<IssuedLink> {
  const { page, hours } = KINDS[link.purpose]
  const secret = newSecret()
  const token = await lockMakerToken(tx, maker)
  const latest = token?.expiresAt?.getTime() ?? Infinity
  const expiresAt = new Date(Math.min((await databaseNow(tx)).getTime() + hours * HOUR_MS, latest))
  const { id } = await tx.oneTimeLink.create({
    data: { ...link, secretHash: hashSecret(secret), expiresAt, createdById: maker.userId, tokenId: token?.id },
  })
  return { id, url: `${url}/${page}?token=${secret}`, expiresAt: expiresAt.toISOString() }
}

export async function findUnexpiredLink(db: Queryable, purpose: Purpose, secret: string): Promise<OneTimeLink | null> {
  const where = { purpose, secretHash: hashSecret(secret), expiresAt: { gt: await databaseNow(db) } }
  return (await readLinks(db, where))[0] ?? null
}

/**
 * Reads links, newest first. Relations are read in turn: Prisma would run them at once, which `pg` deprecates in a
 * transaction.
 */
export async function readLinks(db: Queryable, where: Prisma.OneTimeLinkWhereInput): Promise<OneTimeLink[]> {
  const links = await db.oneTimeLink.findMany({
    where,
    include: { role: true },
    orderBy: [{ expiresAt: 'desc' }, { id: 'desc' }],
  })
  const makers = await db.user.findMany({ where: { links: { some: where } }, select: PERSON_FIELDS })
  const tokens = await db.apiToken.findMany({ where: { links: { some: where } } })
  return links.flatMap((link) => {
    const createdBy = makers.find(({ id }) => id === link.createdById) ?? null
    const token = tokens.find(({ id }) => id === link.tokenId) ?? null
    // The maker's token was revoked between the reads, which deleted the link too.
    if (link.tokenId && !token) return []
    return { ...link, createdBy, maker: authorityOf(createdBy, token, link.workspaceId) }
  })
}
