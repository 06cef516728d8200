import { principalOf, type Principal } from '@/lib/identity/access/actor'
import type { Queryable } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { hashSecret, newSecret } from './secrets'

/** A set-up link is `used` once anyone has an account, and `wrong` if it is unknown or has expired. */
type SetupLinkState = 'open' | 'used' | 'wrong'

export const SETUP_LINK_PROBLEMS = {
  used: 'Presstime has been set up already, and a set-up link works only once. Sign in instead.',
  wrong:
    'This set-up link is incomplete or has expired. Copy the whole link from the terminal where Presstime runs, or restart Presstime for a new one.',
} as const

/** Creates a set-up link. Earlier ones stay valid, because another instance may just have printed one. */
export async function createSetupLink({ db, settings }: Runtime): Promise<string> {
  const secret = newSecret()
  await db.client.$executeRaw`
    INSERT INTO one_time_links (id, purpose, secret_hash, expires_at)
    VALUES (gen_random_uuid(), 'setup', ${hashSecret(secret)}, utc_now() + interval '24 hours')`
  return `${settings.url}/setup?token=${secret}`
}

export async function setupLinkState({ db }: Runtime, secret: string): Promise<SetupLinkState> {
  const open = await db.client.$queryRaw<unknown[]>`
    SELECT id FROM one_time_links
    WHERE purpose = 'setup' AND secret_hash = ${hashSecret(secret)} AND expires_at > utc_now()`
  if (await hasUsers(db.client)) return 'used'
  return open.length > 0 ? 'open' : 'wrong'
}

export async function hasUsers(db: Queryable): Promise<boolean> {
  return (await db.user.findFirst({ select: { id: true } })) !== null
}

/** Makes the first user, a site administrator, and ends every set-up link. Null if someone else was first. */
export async function createFirstAdmin(
  tx: Queryable,
  user: { name: string; email: string; passwordHash: string },
): Promise<Principal | null> {
  // An empty table has no row to lock.
  await tx.$executeRaw`LOCK TABLE users IN SHARE ROW EXCLUSIVE MODE`
  if (await hasUsers(tx)) return null
  await tx.oneTimeLink.deleteMany({ where: { purpose: 'setup' } })
  return principalOf(await tx.user.create({ data: { ...user, isSiteAdmin: true } }))
}
