import type { Principal } from '@/lib/identity/access/actor'
import type { Runtime } from '@/lib/platform/runtime'
import { principalOf } from './principal'

/** Null once the session has ended or expired, or its user has been removed. */
export async function authenticateSession({ db }: Runtime, sessionId: string): Promise<Principal | null> {
  const [user] = await db.client.$queryRaw<{ id: string; name: string; isSiteAdmin: boolean }[]>`
    SELECT u.id, u.name, u.is_site_admin AS "isSiteAdmin"
    FROM sessions s JOIN users u ON u.id = s.user_id
    WHERE s.id = ${sessionId}::uuid AND s.expires_at > utc_now()`
  return user ? { ...principalOf(user), sessionId } : null
}
