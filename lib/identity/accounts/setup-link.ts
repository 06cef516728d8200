import type { Queryable } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { hasUsers } from './create-first-admin'
import { hashSecret, newSecret } from './secrets'

/** `used` once anyone has an account. `wrong` is also what an expired link is. */
export type SetupLinkState = 'open' | 'used' | 'wrong'

export const SETUP_LINK_PROBLEMS = {
  used: 'Presstime has been set up already, and a set-up link works only once. Sign in instead.',
  wrong:
    'This set-up link is incomplete or has expired. Copy the whole link from the terminal where Presstime runs, or restart Presstime for a new one.',
} as const

/** Earlier links stay open, because another instance may just have printed one. */
export async function createSetupLink({ db, settings }: Runtime): Promise<string> {
  const secret = newSecret()
  await db.client.$executeRaw`
    INSERT INTO one_time_links (id, purpose, secret_hash, expires_at)
    VALUES (gen_random_uuid(), 'setup', ${hashSecret(secret)}, utc_now() + interval '24 hours')`
  return `${settings.url}/setup?token=${secret}`
}

export async function setupLinkState({ db }: Runtime, secret: string): Promise<SetupLinkState> {
  const open = await isOpen(db.client, secret)
  if (await hasUsers(db.client)) return 'used'
  return open ? 'open' : 'wrong'
}

async function isOpen(db: Queryable, secret: string): Promise<boolean> {
  const links = await db.$queryRaw<unknown[]>`
    SELECT id FROM one_time_links
    WHERE purpose = 'setup' AND secret_hash = ${hashSecret(secret)} AND expires_at > utc_now()`
  return links.length > 0
}
