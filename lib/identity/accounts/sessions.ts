import { z } from 'zod'
import { principalOf, type Principal } from '@/lib/identity/access/actor'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { emailSchema, passwordSchema } from './credentials'
import { findKnownBrowser, rememberBrowser } from './known-browsers'
import { DECOY_HASH, verifyPassword } from './passwords'
import { throttled } from './throttle'

export const SESSION_SECONDS = 30 * 24 * 60 * 60

export const startSessionSchema = z.object({ email: emailSchema, password: passwordSchema })

export type StartSessionInput = z.output<typeof startSessionSchema>

/**
 * Signs someone in. An unknown email takes as long, is throttled alike and gets the same refusal as a wrong password.
 * `browser` is the secret that the caller's browser keeps.
 */
export async function startSession(
  { db }: Runtime,
  { email, password }: StartSessionInput,
  browser?: string,
): Promise<{ id: string }> {
  const known = await findKnownBrowser(db.client, email, browser)
  return throttled(db, { email, knownAs: known?.secretHash }, async () => {
    const user = await db.client.user.findUnique({ where: { email }, select: { id: true, passwordHash: true } })
    const matches = await verifyPassword(password, user?.passwordHash || DECOY_HASH)
    if (!user || !matches) throw noMatch()
    return db.transaction(async (tx) => {
      // The password may have been reset while it was being checked, and this session would outlive that reset.
      const unchanged = await tx.$queryRaw<unknown[]>`
        SELECT id FROM users WHERE id = ${user.id}::uuid AND password_hash = ${user.passwordHash} FOR SHARE`
      if (unchanged.length === 0) throw noMatch()
      return openSession(tx, { id: user.id, email }, browser)
    })
  })
}

/** Opens a session for someone who has just proved who they are, and deletes their expired sessions. */
export async function openSession(
  tx: Queryable,
  { id: userId, email }: { id: string; email: string },
  browser?: string,
): Promise<{ id: string }> {
  const id = crypto.randomUUID()
  await tx.$executeRaw`
    INSERT INTO sessions (id, user_id, expires_at)
    VALUES (${id}::uuid, ${userId}::uuid, utc_now() + make_interval(secs => ${SESSION_SECONDS}))`
  await tx.$executeRaw`DELETE FROM sessions WHERE user_id = ${userId}::uuid AND expires_at <= utc_now()`
  if (browser) await rememberBrowser(tx, email, browser)
  return { id }
}

function noMatch(): Refusal {
  return new Refusal('UNAUTHENTICATED', 'That email and password do not match an account. Check both, and try again.')
}

/** The principal of a session. Null once the session has ended or expired, or its user has been deleted. */
export async function authenticateSession({ db }: Runtime, sessionId: string): Promise<Principal | null> {
  const [user] = await db.client.$queryRaw<{ id: string; name: string; isSiteAdmin: boolean }[]>`
    SELECT u.id, u.name, u.is_site_admin AS "isSiteAdmin"
    FROM sessions s JOIN users u ON u.id = s.user_id
    WHERE s.id = ${sessionId}::uuid AND s.expires_at > utc_now()`
  return user ? { ...principalOf(user), sessionId } : null
}

export async function endSession({ db }: Runtime, sessionId: string): Promise<void> {
  await db.client.session.deleteMany({ where: { id: sessionId } })
}
