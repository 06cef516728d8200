import type { Principal } from '@/lib/identity/access/actor'
import type { Queryable } from '@/lib/platform/db/sql'
import { principalOf } from './principal'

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
